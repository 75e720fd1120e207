import { z } from 'zod';
import { checkedSecret, WEB_ADDRESS } from '../checked-secret.ts';
import { duration, inEachLanguage, ONCE_KEYS_ARE_VALID, oneOrMore, phone, weeklyHours, written } from '../fields.ts';
import { secret } from '../secret.ts';
import { SAYS_AI, SAYS_RECORDED } from './desk.ts';
import { lineKeys } from './line.ts';

const keys = written(
  (text) => (/^[\d*#w]{1,16}$/.test(text) && /[^w]/.test(text) ? text : undefined),
  'Write the keys in quotes, such as "9" or "w#1". Each w waits half a second.',
);

// A plain union would hide why a number was refused.
const callers = oneOrMore(z.array(z.unknown()).min(1, 'List the numbers that the callbox calls from.')).transform(
  (values, context): 'any' | string[] => {
    if (values.length === 1 && values[0] === 'any') return 'any';
    const { data, error } = z.array(phone).safeParse(values);
    for (const { message, path } of error?.issues ?? []) context.addIssue({ code: 'custom', message, path });
    return data ?? [];
  },
);

const relayUrl = checkedSecret(
  'door',
  WEB_ADDRESS,
  'Write a whole address, such as http://relay.local/open. A password goes in `headers`.',
);

const relay = z.strictObject({
  url: relayUrl.describe('The address that releases the door. Any 2xx reply counts as accepted.'),
  method: z.enum(['GET', 'POST', 'PUT']).default('POST').describe('The HTTP method.'),
  headers: z.record(z.string(), secret('door')).default({}).describe('Such as Authorization.'),
  body: z.record(z.string(), z.unknown()).optional().describe('Sent as JSON.'),
});

const settings = z.strictObject({
  ...lineKeys,
  callers: callers.describe("The callbox's numbers. `any` suits one that hides its number, but not the http opener."),
  enabled: z.boolean().default(true).describe('False sends every call to the office, whatever `/door on` says.'),
  hours: weeklyHours.optional().describe('When the door is answered. Left out, always.'),
  greeting: inEachLanguage(2000)
    .optional()
    .describe('One text, or one for each language. It must say that this is an AI, and with `record` say that too.'),
  record: z.boolean().default(false).describe("Record the door's audio, spoken words and PINs included."),
  opener: z
    .enum(['auto', 'twilio', 'sip-info', 'handoff', 'http'])
    .default('auto')
    .describe('How the door is released. `auto` is twilio on a Twilio call, else handoff.'),
  digits: keys.default('1').describe('The keys that release the door. Each w waits half a second.'),
  repeats: z.number().int().min(1).max(5).default(1).describe('How many times the keys are sent.'),
  pause_seconds: z.number().min(0).max(5).multipleOf(0.5).default(0.5).describe('The wait between repeats.'),
  tone_ms: z.number().int().min(100).max(2000).default(250).describe('The length of each key, for sip-info.'),
  relay: relay.optional().describe('The request that the http opener sends.'),
  misses_per_hour: z
    .number()
    .int()
    .min(1)
    .default(20)
    .describe('Counted apart for names, words and PINs. After this many, that kind opens nothing for up to an hour.'),
  hosts: z
    .record(z.string(), z.union([z.email(), phone], 'Write an email address, or a number such as "+17275550100".'))
    .default({})
    .describe("Each host's name, with the email address or number at which they hear that their guest is in."),
  appointment_passes: z
    .boolean()
    .default(false)
    .describe('An appointment lets its customer in by name, until it ends.'),
  appointment_early: duration.prefault('15m').describe('How long before an appointment its pass starts.'),
  approval_seconds: z.number().min(1).max(30).default(30).describe('How long a visitor waits for the team.'),
  talk_seconds: z
    .number()
    .int()
    .min(20)
    .max(600)
    .optional()
    .describe('When the callbox hangs up by itself. The wait for the team is cut to leave time for a transfer.'),
});
type Settings = z.output<typeof settings>;

/** Every key to send, with a w for each half second of waiting. */
export function toneOf({ digits, repeats, pause_seconds }: Settings): string {
  return Array(repeats)
    .fill(digits)
    .join('w'.repeat(pause_seconds * 2));
}

/** How long the server spends on one key when it sends them one by one. */
export function keyMs({ tone_ms }: Settings, key: string): number {
  return key === 'w' ? 500 : tone_ms;
}

const LONGEST_SIP_TONE_MS = 3000;
// Each of these could send a tone, or hand the call to an assistant that can.
const OPENING_TOOL = /"type":"(dtmf|sipRequest|handoff)"/i;

function checkSettings(door: Settings, context: z.RefinementCtx): void {
  const refuse = (key: keyof Settings, message: string): void =>
    context.addIssue({ code: 'custom', path: [key], message });
  const tool = OPENING_TOOL.exec(JSON.stringify(door.extra_tools))?.[1];
  if (tool) refuse('extra_tools', `A ${tool} tool would let the model open the door. Remove it.`);
  if (door.model?.toolIds) refuse('model', 'A saved tool could open the door. Move `toolIds` into `extra_tools`.');
  const greetings = typeof door.greeting === 'string' ? [door.greeting] : Object.values(door.greeting ?? {});
  if (!greetings.every((words) => SAYS_AI.test(words)))
    refuse('greeting', 'Say that this is an AI, such as "Hello, I am the AI assistant at the door."');
  if (door.record && !greetings.every((words) => SAYS_RECORDED.test(words)))
    refuse('greeting', 'Say that the call is recorded, or set `record: false`.');
  if (door.opener === 'http' && door.callers === 'any')
    refuse('callers', "With the http opener, anyone could open the door from anywhere. List the callbox's numbers.");
  if (door.opener === 'http' && !door.relay) refuse('relay', 'The http opener needs a `relay` with its `url`. Add it.');
  if (door.opener !== 'http' && door.relay) refuse('opener', 'Set `opener: http` to use the `relay`, or remove that.');
  if (
    door.opener === 'sip-info' &&
    [...toneOf(door)].reduce((ms, key) => ms + keyMs(door, key), 0) > LONGEST_SIP_TONE_MS
  )
    refuse('digits', 'With sip-info, the keys and their pauses must fit in three seconds. Shorten them.');
}

export const door = settings.superRefine(checkSettings, ONCE_KEYS_ARE_VALID);
