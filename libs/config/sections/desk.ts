import { z } from 'zod';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { channels } from '../channels.ts';
import { duration, haveOwnNames, inEachLanguage, type OwnWords, phone, saidAs, weeklyHours } from '../fields.ts';

const NOT_DENIED = String.raw`(?<!(\bnot|\bnever|\bno|n['’]t) (an? |be |being )?)`;
export const SAYS_AI = new RegExp(
  String.raw`${NOT_DENIED}\b(A\.?I|IA|KI|artificial intelligence|inteligencia artificial|asistente virtual|(virtual|automated) (assistant|receptionist))\b`,
  'i',
);
export const SAYS_RECORDED = new RegExp(
  String.raw`${NOT_DENIED}\b(record(ed|ing)|record (this|our|all|calls?)\b|grabad|gravad|enregistr|registrat[ao]|aufgezeichnet|opgenomen)`,
  'i',
);

function checkGreeting(greeting: OwnWords, context: z.RefinementCtx): void {
  const each = typeof greeting === 'string' ? [[undefined, greeting] as const] : Object.entries(greeting);
  for (const [language, words] of each) {
    const refuse = (message: string): void =>
      context.addIssue({ code: 'custom', path: language ? [language] : [], message });
    if (!SAYS_AI.test(words)) refuse('The greeting must say that this is an AI. Add words such as "an AI assistant".');
    if (!SAYS_RECORDED.test(words))
      refuse('The greeting must say that calls are recorded. Add words such as "this call may be recorded".');
    if (/[{}]/.test(words)) refuse('The consent log needs the exact words. Write the greeting with no template.');
  }
}

const sla = duration.refine((minutes) => minutes >= 1 && minutes <= 30 * DAY_MINUTES, 'Write a length from 1m to 30d.');

export const team = z.strictObject({
  name: z.string().trim().min(1).max(100).describe('As the assistant says it.'),
  said_as: saidAs,
  handles: z
    .string()
    .trim()
    .min(1)
    .max(300)
    .optional()
    .describe('What it deals with, so that the assistant can choose.'),
  phone: phone.optional().describe('Where its transfers go. Default: office_phone.'),
  hours: weeklyHours.optional().describe("When it is staffed. Default: the reception's hours."),
  sla: sla.prefault('4h').describe('How soon it calls back, counted in its staffed hours.'),
  notify: channels
    .optional()
    .describe(
      "Where it hears of callbacks. Default: the owner's channels, and Slack and Discord if the site has them.",
    ),
  escalate: channels.optional().describe('Who else hears of an overdue callback. Default: a text to on_call.'),
});

/** How the receptionist greets, and whom it hands callers to, under `reception`. */
export const deskKeys = {
  assistant_name: z.string().trim().min(1).max(100).default('Sophie').describe('What the receptionist calls itself.'),
  greeting: inEachLanguage(1000)
    .superRefine(checkGreeting)
    .optional()
    .describe('Your own first words, or some for each language. They must disclose the AI and the recording.'),
  speech: z
    .enum(['server', 'model'])
    .default('server')
    .describe("Who words a tool's result. With `model`, each costs the caller a second pass of the model."),
  emergency_number: z
    .string('Write it in quotes, such as "911".')
    .regex(/^\d{2,6}$/, 'Write its digits in quotes, such as "911".')
    .optional()
    .describe("What a caller in danger is told to ring. Default: the country's, or 112."),
  teams: z
    .array(team)
    .max(50)
    .refine(haveOwnNames, 'Give each team a name of its own.')
    .default([])
    .describe('Who takes callbacks and transfers. The first takes what fits no other. Default: one team, the office.'),
  on_call: phone
    .optional()
    .describe(
      'The number that is paged by text for an urgent callback, at any hour. Without `twilio`, the channels of the owner stand in for it.',
    ),
  urgent_sla: sla.prefault('15m').describe('How soon an urgent callback is due, by the clock.'),
  outbound_callbacks: z
    .boolean()
    .default(false)
    .describe('Have Vapi ring the caller when a callback falls due, and put them through to the team.'),
  calling_hours: weeklyHours
    .prefault({ 'mon-sun': '09:00-20:00' })
    .describe('When outbound callbacks may ring. All other hours are quiet.'),
};
