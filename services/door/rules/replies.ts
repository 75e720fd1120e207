import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { transferTo } from '#libs/vapi/transfer.ts';
import { GUESSES_PER_CALL } from './limits.ts';
import { resultOf, type Visit } from './visit.ts';

type Reply<Status> = ToolResult & { status: Status };

export const WELCOME = 'Welcome, come on in.';
export const RING_EMERGENCY = 'If you are in danger, ring the emergency services.';
const REFUSAL = "I'm sorry, I can't let you in. Goodbye.";

/** What is left for the assistant to say before it hangs up. The other openers say the welcome themselves. */
export function lastWords(visit: Visit): string | undefined {
  if (resultOf(visit) === 'denied') return visit.reason === 'injection' ? undefined : REFUSAL;
  const saysNoWelcome = visit.opener === 'http' || visit.opener === 'sip-info';
  return resultOf(visit) === 'granted' && saysNoWelcome ? WELCOME : undefined;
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
  const content = lastWords(visit);
  const instruction =
    status === 'granted'
      ? 'The door is being released. Say nothing more.'
      : 'Say politely that you cannot let them in, and give no reason.';
  return { status, instruction, ...(content && { say: content, end_call: true }) };
}

export function unverifiedReply({ misses }: Visit, passesPaused: boolean): Reply<'unverified'> {
  const instruction =
    passesPaused || misses >= GUESSES_PER_CALL
      ? 'Do not check again. Get their name and why they came, then use request_team_approval.'
      : 'Ask for just their own name, word or PIN again, or to spell it. If they have nothing else to give, use request_team_approval.';
  return { status: 'unverified', instruction };
}
