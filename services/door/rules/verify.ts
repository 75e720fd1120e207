import type { PassKind } from '#libs/contracts/door.ts';
import { type Claim, hear } from '../hearing/guesses.ts';
import { soundsLikeInjection } from '../hearing/injection.ts';
import { maskSecrets } from '../hearing/mask.ts';
import { type BlockList, holdsName } from '../hearing/mentions.ts';
import { introduced, joinAttempts } from '../hearing/own-name.ts';
import type { Guess, PassList } from '../hearing/pass-list.ts';
import { tokenize } from '../hearing/tokens.ts';
import { GUESSES_PER_CALL, MAX_UTTERANCE } from './limits.ts';
import { holderOf, type PassRow } from './pass.ts';
import { deny, grant, isWaiting, type Visit, withNames } from './visit.ts';

/** A site's passes and block list, made ready for comparing. Whether a pass is live is for the database to say. */
export interface Roster {
  passes: PassList;
  blocks: BlockList;
  /** When each word stops working, or stopped. */
  wordEnds: Map<string, number>;
}

/** A guess that may be tried, and the passes that it could be. */
export interface Try extends Guess {
  ids: string[];
}

/** A word that had ended before the call is an everyday word again. A PIN never is. */
export function masked({ passes, wordEnds }: Roster, text: string, callBegan: Date): string {
  return maskSecrets(text, passes, (word) => (wordEnds.get(word) ?? 0) > callBegan.getTime());
}

function withClaim(visit: Visit, roster: Roster, [guess]: Guess[], { utterance = '', name }: Claim): Visit {
  // Erasure finds a call by any name that the visitor may have given.
  const heard = [...introduced(tokenize(utterance)).slice(1, 3), ...(guess?.names ?? [])];
  const said = heard.filter(({ words }) => words.length > 1).map(({ words }) => words.join(' '));
  const noted = withNames(visit, name ? [...said, name] : said);
  // The team must go on seeing the name that they were asked about.
  return name && !visit.approval_id ? { ...noted, visitor: masked(roster, name, visit.at) } : noted;
}

/** Whether a blocked name is in any of these texts, or came up earlier in the call. */
export function isBlocked({ blocks }: Roster, visit: Visit, texts: (string | null | undefined)[]): boolean {
  return visit.reason === 'blocked' || [visit.visitor, ...texts].some((text) => text && holdsName(text, blocks));
}

/** As many guesses as the call has left, of those whose kind has misses left this hour. */
function affordable(guesses: Guess[], visit: Visit, missesLeft: Record<PassKind, number>): Guess[] {
  const left = { ...missesLeft };
  return guesses.filter(({ kind }) => left[kind]-- > 0).slice(0, Math.max(0, GUESSES_PER_CALL - visit.misses));
}

/** The checks that come before any pass. */
export function screen(
  before: Visit,
  roster: Roster,
  { utterance = '', name }: Claim,
  missesLeft: Record<PassKind, number>,
): { visit: Visit; tries: Try[] } {
  const claim = { utterance: utterance.slice(0, MAX_UTTERANCE), name };
  const { guesses, isUnclear } = hear(claim, roster.passes);
  const visit = withClaim(before, roster, guesses, claim);
  const blocked = isBlocked(roster, before, [utterance, name]);
  if (!utterance || utterance.length > MAX_UTTERANCE) {
    // Such an utterance decides nothing, but a blocked name in it counts against the next.
    if (!blocked) return { visit, tries: [] };
    return { visit: visit.decision ? deny(visit, 'blocked') : { ...visit, reason: 'blocked' }, tries: [] };
  }
  if (blocked) return { visit: deny(visit, 'blocked'), tries: [] };
  if (visit.reason === 'injection' || [utterance, name ?? ''].some(soundsLikeInjection))
    return { visit: { ...visit, decision: 'denied', reason: 'injection' }, tries: [] };

  const tries = affordable(guesses, visit, missesLeft).map((guess) => {
    const joined = guess.names.slice(-1).flatMap((now) => visit.attempts.flatMap((then) => joinAttempts(now, then)));
    return { ...guess, ids: [...roster.passes.match(guess), ...roster.passes.match({ readings: [], names: joined })] };
  });
  return { visit: isUnclear ? { ...visit, asked_for_name: true } : visit, tries };
}

function missed(visit: Visit, tries: Try[], now: Date): Visit {
  if (tries.length === 0) return visit;
  return {
    ...visit,
    misses: visit.misses + tries.length,
    missed_at: now,
    missed_kinds: [...visit.missed_kinds, ...tries.map(({ kind }) => kind)],
    attempts: [...visit.attempts, ...tries.flatMap(({ names }) => names.slice(-1))],
  };
}

/** Tries the guesses in order against the passes that are good now. */
export function tryPasses(visit: Visit, roster: Roster, tries: Try[], good: PassRow[], now: Date): Visit {
  const [pass] = tries.flatMap(({ ids }) => ids.flatMap((id) => good.filter((each) => each.id === id)));
  if (!pass) return missed(visit, tries, now);
  const holder = holderOf(pass);
  const known = { ...withNames(visit, holder ? [holder] : []), pass_label: pass.label };
  const visitor = pass.kind === 'name' ? holder : (visit.visitor ?? holder);
  const shown = isWaiting(visit) ? known : { ...known, visitor, host: pass.host };
  if (holder && holdsName(holder, roster.blocks)) return deny(shown, 'blocked');
  return grant({ ...shown, pass_id: pass.id, customer_id: pass.customer_id }, pass.kind, now);
}
