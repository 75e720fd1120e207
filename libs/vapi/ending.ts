import type { Report } from '#libs/contracts/call.ts';

/** How a call ended, in Foyer's terms. Vapi has over 600 reasons. */
export type Ending =
  /** It was handed to a number. Only after a warm transfer does that show that somebody answered. */
  'forwarded' | 'transfer_unanswered' | 'voicemail' | 'other';

const FORWARDED = [
  'assistant-forwarded-call',
  'assistant-request-returned-forwarding-phone-number',
  'call.ending.hook-executed-transfer',
];
const UNANSWERED = /transfer-failed$|^call\.forwarding\.|-warm-transfer|^customer-ended-call-during-transfer$/;
const NEVER_CONNECTED = new RegExp(
  [
    '^assistant-(request-|not-|join-timed-out)',
    '^call[.-]start[.-]',
    '^call\\.ringing\\.',
    '^customer-(busy|did-not-answer)',
    'failed-to-connect',
    'misdialed|rejected$',
  ].join('|'),
);

export function endingOf({
  ended_reason = '',
  transfer_answered,
}: Pick<Report, 'ended_reason' | 'transfer_answered'>): Ending {
  if (transfer_answered === false || UNANSWERED.test(ended_reason)) return 'transfer_unanswered';
  if (transfer_answered || FORWARDED.includes(ended_reason)) return 'forwarded';
  return ended_reason === 'voicemail' ? 'voicemail' : 'other';
}

/** The call ended, or was passed on, before any assistant was on the line. */
export function hadNoAssistant({ ended_reason = '', first_message }: Report): boolean {
  return (ended_reason === 'assistant-forwarded-call' && !first_message) || NEVER_CONNECTED.test(ended_reason);
}
