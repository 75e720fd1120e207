import { z } from 'zod';
import { callServer, turn } from './call.ts';
import { byId, instant, line, nothing, pageOf, paging, text } from './fields.ts';
import { defineApi } from './requests.ts';

/** What the server really did on a call. `granted` and `denied` are the door's. */
export const callOutcome = z.enum([
  'booked',
  'rescheduled',
  'cancelled',
  'callback_promised',
  'transferred',
  'blocked',
  'granted',
  'denied',
  'no_action',
]);
export type CallOutcome = z.infer<typeof callOutcome>;

/** A call may have several. A `lead` wanted work, and ended with neither a booking nor a person. */
const callResult = z.enum([...callOutcome.options, 'message', 'lead']);
export type CallResult = z.infer<typeof callResult>;

const day = z.iso.date('Write a day such as 2027-01-31.');
const days = {
  from: day.optional().describe('The first day, at the site'),
  until: day.optional().describe('The last day, at the site'),
};

const callItem = z.object({
  vapi_call_id: z.string(),
  line,
  channel: z.enum(['phone', 'web', 'outbound']),
  phone: z.string().nullable(),
  customer_id: z.string().nullable(),
  customer_name: z.string().nullable(),
  started_at: instant,
  ended_at: instant.nullable(),
  seconds: z.number().nullable(),
  ended_reason: z.string().nullable(),
  outcome: callOutcome,
  besides: z.array(callResult).describe('What else came of the call, such as a callback beside a booking'),
  summary: z.string().nullable(),
  category: z.string().nullable(),
  sentiment: z.string().nullable(),
  cost: z.number().nullable().describe('US dollars'),
});
export type CallItem = z.infer<typeof callItem>;

/** Vapi's own tools, such as `endCall`, have no `status` or `ms`; one that Vapi did not report has only those. */
const toolUse = z.object({
  id: z.string(),
  name: z.string(),
  arguments: z.string().nullable(),
  result: z.string().nullable(),
  seconds: z.number().nullable(),
  status: z.string().nullable(),
  ms: z.number().nullable(),
});
export type ToolUse = z.infer<typeof toolUse>;

const callDetail = callItem.extend({
  transcript: z.string().nullable(),
  turns: z.array(turn),
  tool_calls: z.array(toolUse),
  cost_breakdown: z.record(z.string(), z.number()),
});
export type CallDetail = z.infer<typeof callDetail>;

export const listCalls = defineApi('crm', 'list_calls', {
  method: 'GET',
  path: 'calls',
  summary: 'Finished calls, newest first.',
  request: z.object({
    ...paging,
    ...days,
    q: z.string().max(200).optional().describe("Words that were said, or part of a customer's name or a number"),
    line: line.optional(),
    outcome: callResult.optional().describe('Also finds it in `besides`'),
    customer_id: text(100).optional(),
  }),
  reply: pageOf(callItem),
});

export const getCall = defineApi('crm', 'get_call', {
  method: 'GET',
  path: 'calls/:id',
  summary: 'One call, with its transcript, tool calls and cost.',
  callers: ['outreach'],
  request: byId,
  reply: callDetail,
});

const figures = z.object({
  calls: z.number(),
  reception_calls: z.number(),
  outcomes: z.partialRecord(callOutcome, z.number()),
  booking_rate: z.number().nullable().describe('The share, 0 to 1, of `reception_calls` that booked'),
  cost: z.number().describe('US dollars'),
});
export type CallFigures = z.infer<typeof figures>;

export const callStatistics = defineApi('crm', 'call_statistics', {
  method: 'GET',
  path: 'call-statistics',
  summary: 'Calls, outcomes, booking rate and cost for each day, oldest first. The default is the last 30 days.',
  request: z.object({ ...days, line: line.optional() }),
  reply: z.object({ days: z.array(figures.extend({ day })), total: figures }),
});

export const callbackItem = z.object({
  id: z.string(),
  vapi_call_id: z.string(),
  customer_id: z.string().nullable(),
  name: z.string().nullable(),
  phone: z.string(),
  extension: z.string().nullable(),
  team: z.string(),
  reason: z.string(),
  urgent: z.boolean(),
  status: z.enum(['open', 'overdue', 'closed']),
  created_at: instant,
  due_at: instant,
  escalated_at: instant.nullable(),
  outbound_attempts: z.number(),
  closed_at: instant.nullable(),
  closed_by: z.string().nullable(),
  note: z.string().nullable(),
});
export type CallbackItem = z.infer<typeof callbackItem>;

export const listCallbacks = defineApi('crm', 'list_callbacks', {
  method: 'GET',
  path: 'callbacks',
  summary: 'Callbacks. `open` includes `overdue`, and both run soonest due first; otherwise the newest come first.',
  request: z.object({ ...paging, status: callbackItem.shape.status.optional(), customer_id: text(100).optional() }),
  reply: pageOf(callbackItem),
});

export const closeCallback = defineApi('crm', 'close_callback', {
  method: 'POST',
  path: 'callbacks/:id/close',
  summary: 'Mark a callback as dealt with. Closing it again only adds to its note.',
  request: byId.extend({ note: text(2000).optional() }),
  reply: callbackItem,
});

export const inboxKind = z.enum(['callback', 'message', 'text', 'lead', 'request']);

export const inboxItem = callbackItem
  .omit({ reason: true })
  .extend({
    kind: inboxKind,
    status: z.enum(['open', 'overdue', 'done']),
    vapi_call_id: z.string().nullable(),
    phone: z.string().nullable(),
    text: z
      .string()
      .nullable()
      .describe("A callback's reason, a message, a text, a lead's summary or what was requested"),
    team: z.string().nullable(),
    due_at: instant.nullable(),
    appointment_id: z.string().nullable(),
    accepted: z.boolean().optional().describe('Whether a request was accepted, at `requests/:id/accept`'),
  })
  .omit({ escalated_at: true });
export type InboxItem = z.infer<typeof inboxItem>;

export const listInbox = defineApi('crm', 'list_inbox', {
  method: 'GET',
  path: 'inbox',
  summary: 'All that needs a person. Open callbacks come first, soonest due first, and then the rest, newest first.',
  request: z.object({
    ...paging,
    status: inboxItem.shape.status.default('open').describe('`open` includes `overdue`'),
    kind: inboxKind.optional(),
    customer_id: text(100).optional(),
  }),
  reply: pageOf(inboxItem),
});

export const closeInboxItem = defineApi('crm', 'close_inbox_item', {
  method: 'POST',
  path: 'inbox/:id/done',
  summary: 'Mark an item as dealt with. Doing it again only adds to its note. For a request, it declines it.',
  request: closeCallback.request,
  reply: inboxItem,
});

export const reopenInboxItem = defineApi('crm', 'reopen_inbox_item', {
  method: 'POST',
  path: 'inbox/:id/reopen',
  summary: 'Put an item back among the open ones. Its note stays.',
  request: byId,
  reply: inboxItem,
});

export const listAnswered = defineApi('crm', 'list_answered', {
  method: 'GET',
  path: 'answered-calls',
  summary: 'The last ten calls that the receptionist answered, finished or not, with the tools that each has used.',
  request: nothing,
  reply: pageOf(
    z.object({ vapi_call_id: z.string(), tools: z.array(z.object({ name: z.string(), status: z.string() })) }),
  ),
});

export const previewAssistant = defineApi('crm', 'preview_assistant', {
  method: 'GET',
  path: 'assistant',
  ownersOnly: true,
  summary: 'What the receptionist would say first, and be told, if a stranger rang now.',
  request: z.object({}),
  reply: z.object({ greeting: z.string(), prompt: z.string() }),
});

export const savedAssistant = defineApi('crm', 'saved_assistant', {
  method: 'POST',
  path: 'assistant',
  ownersOnly: true,
  summary: "The receptionist with no caller, to save at Vapi for web calls and chat. `url` is the line's address.",
  request: callServer,
  reply: z.object({ assistant: z.record(z.string(), z.unknown()) }),
});
