// What a caller asked for that caller id is not enough for. It waits for a code or for the owner.
import { z } from 'zod';
import { call } from './call.ts';
import { byId, instant, nothing, pageOf, paging } from './fields.ts';
import { defineApi, defineRpc } from './requests.ts';

const appointmentChange = z.object({
  kind: z.enum(['move', 'cancel']),
  appointment_id: z.string(),
  /** For the owner, such as "Move Filling from Tue 12 Jan, 9:00 to Wed 13 Jan, 10:00". */
  summary: z.string(),
  /** Whatever else the calendar needs to make the change. */
  detail: z.record(z.string(), z.unknown()).default({}),
});
export type AppointmentChange = z.infer<typeof appointmentChange>;

const requestedChange = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('details'), name: z.string().optional(), email: z.string().optional() }),
  appointmentChange,
]);
export type RequestedChange = z.infer<typeof requestedChange>;

const requestStatus = z.enum(['open', 'accepted', 'declined']);

export const changeRequest = z.object({
  id: z.string(),
  status: requestStatus,
  customer_id: z.string(),
  customer_name: z.string(),
  summary: z.string().describe('What was asked for, in words'),
  change: requestedChange,
  vapi_call_id: z.string(),
  created_at: z.string(),
  settled_at: z.string().nullable(),
  settled_by: z.string().nullable(),
});
export type ChangeRequest = z.infer<typeof changeRequest>;

export const raiseRequest = defineRpc('identity', 'raise_request', {
  summary: 'Hold a change to an appointment for a code or the owner. It replaces an open one for that appointment.',
  callers: ['calendar'],
  request: z.object({ call, language: z.string(), customer_id: z.string(), change: appointmentChange }),
  reply: z.object({ status: z.literal('requested'), say: z.string(), instruction: z.string() }),
});

export const listRequests = defineApi('identity', 'list_requests', {
  method: 'GET',
  path: 'requests',
  summary: 'Changes that callers asked for and that wait for your yes, newest first.',
  request: z.object({ ...paging, status: requestStatus.optional(), customer_id: z.string().max(100).optional() }),
  reply: pageOf(changeRequest),
});

export const requestsBefore = defineRpc('identity', 'requests_before', {
  summary: 'Open or settled requests, newest first from a place in the inbox.',
  callers: ['crm'],
  request: z.object({
    open: z.boolean(),
    customer_id: z.string().optional(),
    before: z.object({ at: instant, id: z.string() }).optional(),
    limit: z.number(),
  }),
  reply: z.object({ items: z.array(changeRequest) }),
});

export const reopenRequest = defineRpc('identity', 'reopen_request', {
  summary: 'Take back the refusal of a request. One that was accepted has been made, and stays so.',
  callers: ['crm'],
  request: byId,
  reply: changeRequest,
});

export const getRequest = defineApi('identity', 'get_request', {
  method: 'GET',
  path: 'requests/:id',
  summary: 'One request.',
  callers: ['compliance'],
  request: byId,
  reply: changeRequest,
});

export const declineRequest = defineApi('identity', 'decline_request', {
  method: 'POST',
  path: 'requests/:id/decline',
  summary: 'Refuse a request. Nothing changes.',
  callers: ['crm'],
  request: byId,
  reply: changeRequest,
});

export const acceptRequest = defineApi('compliance', 'accept_request', {
  method: 'POST',
  path: 'requests/:id/accept',
  summary: 'Make the change that was asked for. If it can no longer be made, the request stays open.',
  request: byId,
  reply: changeRequest,
});

export const grantRequest = defineRpc('identity', 'grant_request', {
  summary: 'Mark a request as accepted, and make it if it changes details. With `by_code`, its caller gave a code.',
  callers: ['compliance'],
  request: byId.extend({ by_code: z.boolean() }),
  reply: changeRequest,
});

export const makeRequestedChange = defineRpc('calendar', 'make_requested_change', {
  summary: 'Make a move or cancellation that was held. It is safe to repeat, and fails with `conflict` if it cannot.',
  callers: ['compliance'],
  request: appointmentChange,
  reply: nothing,
});
