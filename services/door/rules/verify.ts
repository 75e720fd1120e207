import { type Guess, guessesIn } from '../hearing/guesses.ts';
import { soundsLikeInjection } from '../hearing/injection.ts';
import { maskSecrets } from '../hearing/mask.ts';
import { heardName, type Name, sameName, writtenName } from '../hearing/names.ts';
import type { PassList } from '../hearing/pass-list.ts';
import { GUESSES_PER_CALL, MAX_UTTERANCE } from './limits.ts';
import { holderOf, type PassRow } from './pass.ts';
import { deny, grant, isWaiting, type Visit, withNames } from './visit.ts';

/** A site's passes and block list, made ready for comparing. Whether a pass is live is for the database to say. */
export interface Roster {
  passes: PassList;
  blocks: Name[];
}

export interface Claim {
  utterance?: string;
  /** The model's idea of who is speaking. It can only count against them. */
  name?: string;
}

/** Each two or three words in a row, so that "Rex Trouble from next door" is found inside a longer clause. */
function namesWithin(words: string[]): string[][] {
  return words.slice(1).flatMap((_, at) => [words.slice(at, at + 2), words.slice(at, at + 3)]);
}

/** Whether any name that the visitor gave, or anything that they said, is on the block list. */
export function isBlocked({ blocks }: Roster, guesses: Guess[], name?: string | null): boolean {
  if (blocks.length === 0) return false;
  const said = [...guesses, ...guessesIn(name ?? '')]
    .flatMap((guess) => [...guess.map(({ words }) => words), ...namesWithin(guess[0]?.words ?? [])])
    .map(heardName);
  const names = name ? [...said, writtenName(name)] : said;
  return names.some((each) => blocks.some((block) => sameName(each, block)));
}

function withClaim(visit: Visit, roster: Roster, guesses: Guess[], name: string | undefined): Visit {
  const said = guesses.flat().filter(({ ownName, words }) => ownName && words.length > 1);
  const noted = withNames(visit, [...said.map(({ words }) => words.join(' ')), ...(name ? [name] : [])]);
  // The team must go on seeing the name that they were asked about.
  return name && !visit.approval_id ? { ...noted, visitor: maskSecrets(name, roster.passes) } : noted;
}

/** The checks that come before any pass. Gives, for each guess that may be tried, the passes that it could be. */
export function screen(
  before: Visit,
  roster: Roster,
  { utterance = '', name }: Claim,
  siteMissesLeft: number,
): { visit: Visit; tries: string[][] } {
  const guesses = guessesIn(utterance.slice(0, MAX_UTTERANCE));
  const visit = withClaim(before, roster, guesses, name);
  if (!utterance || utterance.length > MAX_UTTERANCE) return { visit, tries: [] };
  // A name given with an earlier utterance that was not matched counts too.
  if (isBlocked(roster, guesses, name) || isBlocked(roster, [], before.visitor))
    return { visit: deny(visit, 'blocked'), tries: [] };
  if (visit.reason === 'injection' || [utterance, name ?? ''].some(soundsLikeInjection))
    return { visit: { ...visit, decision: 'denied', reason: 'injection' }, tries: [] };
  const allowed = Math.max(0, Math.min(GUESSES_PER_CALL - visit.misses, siteMissesLeft));
  return { visit, tries: guesses.slice(0, allowed).map((guess) => roster.passes.match(guess)) };
}

/** Tries the guesses in order against the passes that are good now. Each one before a hit is a miss. */
export function tryPasses(before: Visit, roster: Roster, tries: string[][], good: PassRow[], now: Date): Visit {
  const found = tries.map((ids) => ids.flatMap((id) => good.filter((pass) => pass.id === id))[0]);
  const pass = found.find(Boolean);
  const misses = pass ? found.indexOf(pass) : tries.length;
  const visit = misses > 0 ? { ...before, misses: before.misses + misses, missed_at: now } : before;
  if (!pass) return visit;
  const holder = holderOf(pass);
  const known = holder ? withNames(visit, [holder]) : visit;
  const shown = isWaiting(visit) ? known : { ...known, visitor: holder ?? visit.visitor, host: pass.host };
  if (isBlocked(roster, [], holder)) return deny(shown, 'blocked');
  return grant({ ...shown, pass_id: pass.id }, pass.kind, now);
}
