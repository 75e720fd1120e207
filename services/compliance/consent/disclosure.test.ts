import { expect, test } from 'vitest';
import { judgeDisclosure } from './disclosure.ts';

const greeting = {
  text: 'Hi, I am Sophie, an AI assistant. This call may be recorded. How can I help?',
  source: 'answer',
};
const lasting = (seconds) => ({ started_at: new Date(0), ended_at: new Date(seconds * 1000) });
const spoke = (role, seconds) => ({ turns: [{ role, text: 'Hello', seconds }] });

test.each([
  ['a whole call', lasting(60), greeting, 'given'],
  ['a hang-up after two seconds', { ...lasting(2), ...spoke('assistant', 0) }, greeting, 'cut_short'],
  ['no times, but talk after the greeting', spoke('caller', 20), greeting, 'given'],
  ['no times and no talk', {}, greeting, 'unknown'],
  ['an answer that Vapi gave up on', { ...lasting(60), ended_reason: 'assistant-request-failed' }, greeting, 'none'],
  [
    'a hang-up while ringing',
    { ended_reason: 'call.ringing.sip-inbound-caller-hungup-before-call-connect' },
    greeting,
    'none',
  ],
  [
    'a silent transfer after a late answer',
    { ...lasting(60), ended_reason: 'assistant-forwarded-call' },
    greeting,
    'none',
  ],
  [
    'a transfer by the assistant, with no transcript',
    { ...lasting(60), ended_reason: 'assistant-forwarded-call', first_message: greeting.text },
    greeting,
    'given',
  ],
  ['a silent transfer', lasting(60), undefined, 'none'],
  ['an assistant whose greeting nobody knows', { ...lasting(60), ...spoke('assistant', 0) }, undefined, 'unknown'],
  [
    'a transfer that failed after the greeting',
    {
      ...lasting(60),
      ...spoke('assistant', 0),
      ended_reason: 'call.in-progress.error-sip-outbound-call-failed-to-connect',
    },
    greeting,
    'given',
  ],
])('%s', (_name, report, given, expected) => {
  const { disclosure, disclosure_text } = judgeDisclosure({ turns: [], ...report }, given);
  expect(disclosure).toBe(expected);
  expect(disclosure_text).toBe(expected === 'none' ? null : (given?.text ?? null));
});
