import { z } from 'zod';
import { LANGUAGES } from '#libs/language/languages.ts';
import { call, callServer } from './call.ts';
import { defineRpc, type Rpc } from './requests.ts';
import type { ServiceName } from './service-names.ts';

const request = z.object({ call, server: callServer });
export type AnswerRequest = z.infer<typeof request>;

const transfer = z.object({
  number: z.string(),
  /** The caller is held until somebody answers and hears `introduction`, and otherwise comes back to the assistant. */
  warm: z.object({ introduction: z.string(), if_unanswered: z.string() }).optional(),
});
export type Transfer = z.infer<typeof transfer>;

/** Something for a model to work out once the call is over. */
const output = z.object({ name: z.string(), description: z.string(), choices: z.array(z.string()).optional() });
export type Output = z.infer<typeof output>;

/** An assistant in Foyer's terms. The site's voice, model and instructions, and the line's tools, are added to it. */
const assistantPlan = z.object({
  name: z.string(),
  /** The greeting's. */
  language: z.enum(LANGUAGES),
  greeting: z.string(),
  prompt: z.string(),
  /** Names that the transcriber should expect, the likeliest first. */
  key_terms: z.array(z.string()),
  /** The only place to which the model's own `transferCall` can go, and where a call goes when a provider fails. */
  office: transfer.optional(),
  /** The silence before "Are you still there?". The call ends after a second such wait. */
  silence_seconds: z.number(),
  longest_seconds: z.number(),
  recorded: z.boolean(),
  outputs: z.array(output).optional(),
});
export type AssistantPlan = z.infer<typeof assistantPlan>;

/** What becomes of a ringing call. A `refusal` is spoken before it is ended. */
const reply = z.union([
  z.object({ assistant: assistantPlan }),
  z.object({ transfer }),
  z.object({ refusal: z.string() }),
]);
export type Answer = z.infer<typeof reply>;

/** The time-out leaves the gateway room to reply with a transfer within two seconds. */
export function defineAnswer(service: ServiceName, summary: string): Rpc<typeof request, typeof reply> {
  return defineRpc(service, 'answer', { summary, callers: ['gateway'], request, reply, timeoutMs: 1500 });
}

const greetingRequest = z.object({ call_id: z.string() }).array();
const greetingReply = z.object({ greeting: z.string().nullable() }).array();

export function defineGreeting(service: ServiceName): Rpc<typeof greetingRequest, typeof greetingReply> {
  return defineRpc(service, 'greeting', {
    summary: 'The greeting that each of some calls was given, or null if we gave it no assistant.',
    callers: ['compliance'],
    request: greetingRequest,
    reply: greetingReply,
  });
}
