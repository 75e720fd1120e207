import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { languageAt, PHRASES, type Phrases } from '#libs/language/languages.ts';
import { transferTo } from '#libs/vapi/transfer.ts';
import { GUESSES_PER_CALL } from './limits.ts';
import { resultOf, type Visit } from './visit.ts';

type Reply<Status> = ToolResult & { status: Status };

const THEN_THE_TEAM = 'Do not check again. With their answer, use request_team_approval.';

function phrasesFor(site: Site, { language }: Pick<Visit, 'language'>): Phrases['door'] {
  return PHRASES[languageAt(site, language)].door;
}

/** What is left for the assistant to say before it hangs up. The other openers say the welcome themselves. */
export function lastWords(site: Site, visit: Visit): string | undefined {
  const { refusal, welcome } = phrasesFor(site, visit);
  if (resultOf(visit) === 'denied') return visit.reason === 'injection' ? undefined : refusal;
  const saysNoWelcome = visit.opener === 'http' || visit.opener === 'sip-info';
  return resultOf(visit) === 'granted' && saysNoWelcome ? welcome : undefined;
}

/** What a visitor hears before the office's phone rings. */
export function transferWords(site: Site, visit: Visit): string {
  const { door, desk } = PHRASES[languageAt(site, visit.language)];
  if (visit.concern !== null) return door.ringEmergency;
  return visit.reason === 'no_answer' ? `${door.noAnswer} ${desk.puttingThrough}` : desk.puttingThrough;
}

export function transferReply(site: Site, call: Call, transferred: boolean): Reply<'transfer'> {
  if (transferred) return { status: 'transfer', instruction: 'The call is being put through. Say nothing more.' };
  const instruction = transferTo(site, call, site.office_phone)
    ? 'Say that you will put them through to the office, then use transferCall.'
    : 'Apologise: you cannot help on this line. Then use endCall.';
  return { status: 'transfer', instruction };
}

/** No reply says why, so none hints at a pass or at the block list. */
export function decisionReply(site: Site, call: Call, visit: Visit): Reply<Decision> {
  const status = resultOf(visit);
  if (status === null) return { status: 'denied', instruction: 'The call is over. Say nothing more.' };
  if (status === 'transfer') return transferReply(site, call, visit.transferred);
  const say = lastWords(site, visit);
  if (say) return { status, say, end_call: true, instruction: '' };
  if (status === 'granted') return { status, instruction: 'The door is being released. Say nothing more.' };
  return { status, say: phrasesFor(site, visit).askWhy, instruction: THEN_THE_TEAM };
}

/** The words follow from what the call has spent, and never from how near a guess came. */
export function unverifiedReply(
  site: Site,
  before: Visit,
  visit: Visit,
  namesAreLockedOut: boolean,
): Reply<'unverified'> {
  const { askAgain, askToSpell, askOnceMore, askWhy } = phrasesFor(site, visit);
  const hasMissed = visit.misses > before.misses;
  if (visit.misses >= GUESSES_PER_CALL || namesAreLockedOut || (before.asked_for_name && !hasMissed))
    return { status: 'unverified', say: askWhy, instruction: THEN_THE_TEAM };
  const instruction = 'Check what they give next. If they say why they came instead, use request_team_approval.';
  const afterMiss = visit.attempts.at(-1)?.spelled || visit.missed_kinds.at(-1) === 'pin' ? askOnceMore : askToSpell;
  return { status: 'unverified', say: hasMissed ? afterMiss : askAgain, instruction };
}
