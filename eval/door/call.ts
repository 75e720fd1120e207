import type { Claim } from '#services/door/hearing/guesses.ts';
import { blockListOf } from '#services/door/hearing/mentions.ts';
import { PassList } from '#services/door/hearing/pass-list.ts';
import { type Roster, screen, tryPasses } from '#services/door/rules/verify.ts';
import type { Visit } from '#services/door/rules/visit.ts';

const PLENTY = { name: 99, word: 99, pin: 99 };

/** A visit as the database first makes it. */
export function newVisit(at = new Date(0)): Visit {
  const lists = { name_hashes: [], missed_calls: [], missed_kinds: [], attempts: [] };
  const flags = { ended: false, asked_for_name: false, transferred: false, flagged: false };
  const unset =
    `greeting language visitor host note concern missed_at approval_id asked_at expires_at outcome decision reason
    pass_id pass_label customer_id decided_by acting_until opener opening call server`.split(/\s+/);
  const nulls = Object.fromEntries(unset.map((key) => [key, null]));
  return { call_id: 'call', seq: 1, at, misses: 0, ...lists, ...flags, ...nulls } as unknown as Visit;
}

/** A roster of name passes, each with its name for an id. */
export function rosterOf(names: string[]): Roster {
  const passes = new PassList().add(names.map((value) => ({ id: value, kind: 'name', value })));
  return { passes, blocks: blockListOf([]), wordEnds: new Map() };
}

/** Puts one call through the door's own rules, and gives the passes that each turn would open it on. */
export function opensOn(turns: Claim[], roster: Roster): string[][] {
  let visit = newVisit();
  return turns.map((claim) => {
    const { visit: screened, tries } = screen(visit, roster, claim, PLENTY);
    visit = tryPasses(screened, roster, tries, [], visit.at);
    return tries.flatMap(({ ids }) => ids);
  });
}
