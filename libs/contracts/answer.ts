import { z } from 'zod';
import { call, callServer } from './call.ts';
import { defineRpc, type Rpc } from './requests.ts';
import type { ServiceName } from './service-names.ts';

const request = z.object({ call, server: callServer });
export type AnswerRequest = z.infer<typeof request>;

/** The body of Vapi's reply to `assistant-request`. */
const reply = z.union([
  z.object({ assistant: z.record(z.string(), z.unknown()) }),
  z.object({ destination: z.record(z.string(), z.unknown()) }),
  z.object({ error: z.string() }),
]);
export type Answer = z.infer<typeof reply>;

/** The time-out leaves the gateway room to reply with a transfer within two seconds. */
export function defineAnswer(service: ServiceName, summary: string): Rpc<typeof request, typeof reply> {
  return defineRpc(service, 'answer', { summary, callers: ['gateway'], request, reply, timeoutMs: 1500 });
}

const greetingRequest = z.object({ call_id: z.string() });
const greetingReply = z.object({ greeting: z.string().nullable() });

export function defineGreeting(service: ServiceName): Rpc<typeof greetingRequest, typeof greetingReply> {
  return defineRpc(service, 'greeting', {
    summary: 'The greeting that a call was given, or null if we gave it no assistant.',
    callers: ['compliance'],
    request: greetingRequest,
    reply: greetingReply,
  });
}
