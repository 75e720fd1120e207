import { z } from 'zod';
import { callId, instant, line } from './fields.ts';

/** What Vapi tells us about a call. Numbers are as Vapi sent them; `callerNumber` decides whether `from` counts. */
export const call = z.object({
  id: callId,
  /** Web calls and chats cannot be transferred to a phone. */
  web: z.boolean(),
  outbound: z.boolean(),
  from: z.string().optional(),
  dialled: z.string().optional(),
  forwarded_from: z.string().optional(),
  /** When Vapi took the call, in ISO 8601. */
  created_at: z.string().optional(),
  provider: z.string().optional(),
  /** A secret: whoever holds it controls the call. */
  control_url: z.string().optional(),
});
export type Call = z.infer<typeof call>;

/** Where an inline assistant sends its messages, and the token that it shows there. */
export const callServer = z.object({ url: z.string(), token: z.string() });
export type CallServer = z.infer<typeof callServer>;

export const turn = z.object({ role: z.enum(['assistant', 'caller']), text: z.string(), seconds: z.number() });
export type Turn = z.infer<typeof turn>;

const reportedToolCall = z.object({
  id: z.string(),
  name: z.string(),
  arguments: z.string(),
  result: z.string().optional(),
  seconds: z.number(),
});
export type ReportedToolCall = z.infer<typeof reportedToolCall>;

/** An end-of-call report, trimmed to the fields we use. Vapi may leave out nearly any of them. */
export const report = z.object({
  call: call.omit({ control_url: true }),
  line,
  started_at: instant.optional(),
  ended_at: instant.optional(),
  ended_reason: z.string().optional(),
  /** Whether somebody took the call's last transfer, where Vapi says. */
  transfer_answered: z.boolean().optional(),
  first_message: z.string().optional(),
  transcript: z.string().optional(),
  turns: z.array(turn),
  tool_calls: z.array(reportedToolCall),
  cost: z.number().optional(),
  cost_breakdown: z.record(z.string(), z.number()),
  summary: z.string().optional(),
  /** Structured outputs by name. */
  outputs: z.record(z.string(), z.string()),
  /** Present when Vapi recorded the call. `url` is a presigned link, and lapses. */
  recording: z.object({ url: z.string().optional(), expires_at: instant.optional() }).optional(),
});
export type Report = z.infer<typeof report>;
