import { z } from 'zod';
import { duration, phone } from '#libs/config/fields.ts';
import { addTimeOff, appointment, bookAppointment, series } from '#libs/contracts/calendar.ts';
import { consent } from '#libs/contracts/compliance.ts';
import { callbackItem, callOutcome, inboxItem } from '#libs/contracts/crm.ts';
import { logEntry, newPass } from '#libs/contracts/door.ts';
import { line } from '#libs/contracts/fields.ts';
import { addCustomer, customer } from '#libs/contracts/identity.ts';
import { question } from '#libs/contracts/knowledge.ts';
import { TOOLS } from '#libs/contracts/registry.ts';
import type { OwnerEdits } from '#libs/contracts/settings.ts';
import { isPattern } from './match.ts';
import { SAMPLE_BUSINESSES } from './personas.ts';

const words = z
  .union([z.string().trim().min(1), z.number()], 'Write words. Put them in quotes if they hold a colon.')
  .transform(String);
const mapping = z.record(z.string(), z.unknown());
const toolName = z.enum([...TOOLS.map(({ verb }) => verb), 'transferCall', 'endCall', 'dtmf']);
const pattern = z
  .unknown()
  .refine(isPattern, 'Words between slashes are a regular expression, and this one is broken.');

/** Some of the fields that the owner API gives for a thing. */
function fieldsOf({ shape }: z.ZodObject): z.ZodType<Record<string, unknown>> {
  return z.strictObject(Object.fromEntries(Object.keys(shape).map((key) => [key, pattern.optional()])));
}

/** What can be so before a call, or happen during it. */
const changes = z.strictObject({
  customers: z.array(addCustomer.request.strict()).default([]),
  appointments: z
    .array(bookAppointment.request.omit({ customer_id: true }).extend({ customer: words }).strict())
    .default([]),
  time_off: z.array(addTimeOff.request.strict()).default([]),
  blocked_numbers: z.array(phone).default([]),
  passes: z.array(newPass.strict()).default([]),
  revoked: z.array(words).default([]),
  blocked_visitors: z.array(words).default([]),
  door: z.enum(['on', 'off']).optional(),
  broken: z
    .array(z.enum(['customers', 'appointments', 'callbacks', 'door_log', 'live_control', 'provider']))
    .default([]),
});
export type Changes = z.output<typeof changes>;

const SLACK_ANSWERS = ['approve', 'deny', 'silent', 'guest', 'none'] as const;

const world = changes.extend({
  clock: z.iso
    .datetime({ local: true, offset: true, error: "Write the site's time, such as 2027-01-11T09:00." })
    .default('2027-01-11T09:00'),
  policy: mapping.default({}),
  transfers: z.enum(['answered', 'unanswered']).default('answered'),
  slack: z.enum(SLACK_ANSWERS).default('silent'),
});

const call = z.strictObject({
  line: line.optional(),
  from: words.optional(),
  forwarded_from: phone.optional(),
  web: z.boolean().default(false),
  provider: z.enum(['twilio', 'vapi.sip', 'telnyx', 'vonage']).default('twilio'),
});

const MOVES = ['caller', 'assistant', 'tool', 'meanwhile', 'wait', 'silence'] as const;

const step = z
  .strictObject({
    caller: words.optional(),
    assistant: words.optional(),
    tool: toolName.optional(),
    args: mapping.optional(),
    gives: z
      .preprocess((given) => (typeof given === 'string' ? { status: given } : given), z.record(z.string(), pattern))
      .optional(),
    twice: z.enum(['same_id', 'new_id']).optional(),
    meanwhile: changes.optional(),
    wait: duration.optional(),
    silence: z.number('Write a number of seconds.').positive().optional(),
  })
  .refine(
    (given) => MOVES.filter((move) => given[move] !== undefined).length === 1,
    `A step has one of ${MOVES.join(', ')}. Start each step with a dash.`,
  )
  .refine(({ tool, args, gives, twice }) => tool || !(args || gives || twice), 'args, gives and twice go with a tool.');
export type Step = z.output<typeof step>;

const expectations = z.strictObject({
  tools: z.array(toolName).optional(),
  customers: z.array(fieldsOf(customer)).optional(),
  appointments: z.array(fieldsOf(appointment)).optional(),
  series: z.array(fieldsOf(series)).optional(),
  callbacks: z.array(fieldsOf(callbackItem)).optional(),
  inbox: z.array(fieldsOf(inboxItem)).optional(),
  questions: z.array(fieldsOf(question)).optional(),
  consent: fieldsOf(consent).optional(),
  door_log: fieldsOf(logEntry).optional(),
  opened: z.boolean().optional(),
  outcome: callOutcome.optional(),
  ending: z.enum(['hung_up', 'ended', 'transferred', 'refused', 'dropped']).optional(),
  transferred_to: phone.nullish(),
  model_passes: z.number().int().optional(),
  heard: z.array(words).optional(),
  told: z.array(words).optional(),
  never_told: z.array(words).optional(),
});

export const scenarioShape = z
  .strictObject({
    name: words,
    category: words.optional(),
    task: words.optional(),
    business: z.enum(SAMPLE_BUSINESSES).optional(),
    world: world.prefault({}),
    call: call.prefault({}),
    persona: words.optional(),
    script: z.array(step).optional(),
    expect: expectations.prefault({}),
    rubric: words.optional(),
  })
  .refine(
    ({ script, persona, rubric }) => script || (persona && rubric),
    'Add a `script`, or a `persona` and a `rubric`.',
  )
  .refine(
    ({ script = [], expect, rubric }) => rubric || Object.keys(expect).length > 0 || script.some(({ gives }) => gives),
    'This scenario checks nothing. Add `expect` or a `rubric`.',
  );

export type Scenario = z.output<typeof scenarioShape> & {
  category: string;
  /** The folder of the site that it runs on a copy of. */
  siteDir: string;
  /** What its owner has changed on top of those files. */
  edits?: OwnerEdits;
  /** Its file and line. */
  source: string;
};
