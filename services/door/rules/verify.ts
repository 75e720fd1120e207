import { guessesIn } from '../hearing/guesses.ts';
import { soundsLikeInjection } from '../hearing/injection.ts';
import { maskSecrets } from '../hearing/mask.ts';
import { holdsName } from '../hearing/mentions.ts';
import type { Guess, PassList } from '../hearing/pass-list.ts';
import { GUESSES_PER_CALL, MAX_UTTERANCE } from './limits.ts';
import { holderOf, type PassRow } from './pass.ts';
import { deny, grant, isWaiting, type Visit, withNames } from './visit.ts';

/** A site's passes and block list, made ready for comparing. Whether a pass is live is for the database to say. */
export interface Roster {
  passes: PassList;
  blocks: PassList;
}

export interface Claim {
  utterance?: string;
  /** The model's idea of who is speaking. It can only count against them. */
  name?: string;
}

function withClaim(visit: Visit, roster: Roster, [guess]: Guess[], name: string | undefined): Visit {
  const said = (guess?.names ?? []).filter((words) => words.length > 1).map((words) => words.join(' '));
  const noted = withNames(visit, name ? [...said, name] : said);
  // The team must go on seeing the name that they were asked about.
  return name && !visit.approval_id ? { ...noted, visitor: maskSecrets(name, roster.passes) } : noted;
}

/** Whether a blocked name is in any of these texts, or came up earlier in the call. */
export function isBlocked({ blocks }: Roster, visit: Visit, texts: (string | null | undefined)[]): boolean {
  return visit.reason === 'blocked' || [visit.visitor, ...texts].some((text) => text && holdsName(text, blocks));
}

/** The checks that come before any pass. Gives, for each guess that may be tried, the passes that it could be. */
export function screen(
  before: Visit,
  roster: Roster,
  { utterance = '', name }: Claim,
  siteMissesLeft: number,
): { visit: Visit; tries: string[][] } {
  const guesses = guessesIn(utterance.slice(0, MAX_UTTERANCE), roster.passes);
  const visit = withClaim(before, roster, guesses, name);
  const blocked = isBlocked(roster, before, [utterance, name]);
  if (!utterance || utterance.length > MAX_UTTERANCE) {
    // Such an utterance decides nothing, but a blocked name in it counts against the next.
    if (!blocked) return { visit, tries: [] };
    return { visit: visit.decision ? deny(visit, 'blocked') : { ...visit, reason: 'blocked' }, tries: [] };
  }
  if (blocked) return { visit: deny(visit, 'blocked'), tries: [] };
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
  if (holder && holdsName(holder, roster.blocks)) return deny(shown, 'blocked');
  return grant({ ...shown, pass_id: pass.id }, pass.kind, now);
}
