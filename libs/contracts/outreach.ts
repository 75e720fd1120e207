import { z } from 'zod';
import { appointmentBooked, appointmentCancelled, appointmentMoved } from './events/calendar.ts';
import { callbackClosed, callbackPromised, callStored, inboxClosed } from './events/crm.ts';
import { approvalRequested, approvalSettled, visitDecided } from './events/door.ts';
import { customerMerged } from './events/identity.ts';
import { noticeRaised } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { byId, flag, instant, pageOf, paging, text } from './fields.ts';
import { defineErase, defineExport } from './person.ts';
import { defineApi, defineHook, defineRpc } from './requests.ts';

export const bookingFeed = defineConsumer('outreach', 'bookings', [
  appointmentBooked,
  appointmentMoved,
  appointmentCancelled,
]);
export const noticeFeed = defineConsumer('outreach', 'notices', [noticeRaised]);
export const callFeed = defineConsumer('outreach', 'calls', [callStored], { unhurried: true });
export const inboxFeed = defineConsumer('outreach', 'inbox', [inboxClosed]);
export const mergeFeed = defineConsumer('outreach', 'merges', [customerMerged]);
export const webhookFeed = defineConsumer('outreach', 'webhooks', [
  ...bookingFeed.types,
  callStored,
  callbackPromised,
  callbackClosed,
  approvalRequested,
  approvalSettled,
  visitDecided,
]);

export const twilioRequest = defineHook('outreach', 'twilio', {
  summary: "A reply such as STOP, or a text's delivery status, signed by Twilio.",
  method: 'POST',
  path: '/twilio/:site',
});

const sentText = z.object({
  id: z.number(),
  kind: z.enum(['booked', 'moved', 'cancelled', 'reminder', 'notice', 'answer', 'code', 'pass']),
  phone: z.string(),
  body: z.string(),
  status: z
    .enum(['sending', 'waiting', 'sent', 'delivered', 'failed'])
    .describe('`sending` means that Twilio may have it; `waiting`, that it goes later'),
  error: z.string().nullable(),
  tried_at: instant,
  call_id: z.string().nullable(),
  customer_id: z.string().nullable(),
});
export type SentText = z.infer<typeof sentText>;

export const listTexts = defineApi('outreach', 'list_texts', {
  summary: 'The texts of the last 30 days, newest first.',
  method: 'GET',
  path: 'texts',
  request: z.object({ ...paging, phone: text(40).optional() }),
  reply: pageOf(sentText),
});

export const writeText = defineApi('outreach', 'write_text', {
  summary: 'Text someone who has written, or has agreed to texts. One who has said no is refused.',
  method: 'POST',
  path: 'texts',
  request: z.object({ phone: text(40), body: text(1000) }),
  reply: sentText,
});

const textReply = z.object({
  id: z.string(),
  phone: z.string(),
  body: z.string(),
  meaning: z
    .enum(['stop', 'start', 'doubtful'])
    .nullable()
    .describe('What it says about texts. A doubtful one holds them until it is read'),
  customer_id: z.string().nullable(),
  received_at: instant,
  read_at: instant.nullable(),
});
export type TextReply = z.infer<typeof textReply>;

export const listReplies = defineApi('outreach', 'list_replies', {
  summary: 'The texts that came in, newest first.',
  method: 'GET',
  path: 'text-replies',
  request: z.object({ ...paging, unread: flag.default(false), phone: text(40).optional() }),
  reply: pageOf(textReply),
});

export const markReplyRead = defineApi('outreach', 'mark_reply_read', {
  summary: 'Mark a reply as read, which releases any texts that it held.',
  method: 'POST',
  path: 'text-replies/:id/read',
  request: byId,
  reply: textReply,
});

const sentEmail = z.object({
  id: z.number(),
  kind: z.enum(['booked', 'moved', 'cancelled', 'notice', 'code', 'pass', 'sign_in']),
  address: z.string(),
  subject: z.string(),
  status: z.enum(['sending', 'waiting', 'sent', 'failed']).describe('`sending` means that the server may have it'),
  error: z.string().nullable(),
  tried_at: instant,
  call_id: z.string().nullable(),
  customer_id: z.string().nullable(),
});
export type SentEmail = z.infer<typeof sentEmail>;

export const listEmails = defineApi('outreach', 'list_emails', {
  summary: 'The emails of the last 30 days, newest first, without their contents.',
  method: 'GET',
  path: 'emails',
  request: z.object(paging),
  reply: pageOf(sentEmail),
});

export const emailChoicePage = defineHook('outreach', 'email_choice_page', {
  summary: "The page behind the link in a customer's email. It changes nothing.",
  method: 'GET',
  path: '/emails/:site/:token',
});

export const chooseEmails = defineHook('outreach', 'choose_emails', {
  summary: 'Unsubscribe an address, also by one click from a mail app, or confirm it.',
  method: 'POST',
  path: '/emails/:site/:token',
});

export const emailSignIn = defineRpc('outreach', 'email_sign_in', {
  summary: "Email a user, whose name is their address, an invitation's link or a new one that lasts a few minutes.",
  callers: ['gateway'],
  request: z.object({ name: text(100), invitation: z.string().optional() }),
  reply: z.object({ emailed: z.boolean() }),
  timeoutMs: 8000,
});

export const sendPin = defineApi('outreach', 'send_pin', {
  summary: 'Send a visitor their PIN and its times, by text or email.',
  method: 'POST',
  path: 'passes/:id/send',
  timeoutMs: 20_000,
  request: byId.extend({
    to: text(254).describe('A mobile number or an email address'),
    language: text(10).optional().describe("One of the site's. The default is its first"),
  }),
  reply: z.object({ sent_to: z.string() }),
});

export const setTextConsent = defineApi('outreach', 'set_text_consent', {
  summary: 'Record that someone told the business to text them, or not to. Only they can undo their own STOP.',
  method: 'PUT',
  path: 'text-consent',
  request: z.object({ phone: text(40), text_ok: flag }),
  reply: z.object({ phone: z.string(), text_ok: z.boolean() }),
});

export const textConsentOf = defineRpc('outreach', 'text_consent_of', {
  summary: "A number's answer about texts, if it has given one. A call does without it if the reply is slow.",
  callers: ['calendar', 'crm'],
  request: z.object({ phone: z.string() }),
  reply: z.object({ text_ok: z.boolean().optional() }),
});

export const sendCode = defineRpc('outreach', 'send_code', {
  summary: 'Text or email a code at once, at any hour. It is stored nowhere.',
  callers: ['compliance'],
  request: z.object({
    to: z.union([z.object({ phone: z.string() }), z.object({ email: z.string() })]),
    code: z.string(),
    language: z.string().optional(),
    customer_id: z.string().optional(),
  }),
  reply: z.object({ sent: z.boolean() }),
});

const deliveryStatus = z.enum(['pending', 'delivered', 'failed']);

export const delivery = z.object({
  id: z.string().describe('The `webhook-id` header'),
  webhook: z.string(),
  type: z.string(),
  status: deliveryStatus,
  attempts: z.number(),
  result: z.string().nullable().describe('How the last attempt went, such as `HTTP 200` or `ECONNREFUSED`'),
  created_at: instant,
  tried_at: instant.nullable(),
});
export type Delivery = z.infer<typeof delivery>;

export const listDeliveries = defineApi('outreach', 'list_deliveries', {
  summary: 'The webhook deliveries of the last 30 days, newest first.',
  method: 'GET',
  path: 'webhook-deliveries',
  request: z.object({ ...paging, status: deliveryStatus.optional() }),
  reply: pageOf(delivery),
});

export const retryDelivery = defineApi('outreach', 'retry_delivery', {
  summary: 'Send a webhook delivery again, with the same id.',
  method: 'POST',
  path: 'webhook-deliveries/:id/retry',
  request: byId,
  reply: delivery,
});

export const testWebhook = defineApi('outreach', 'test_webhook', {
  summary: 'Send a signed `webhook.tested` event to one webhook, and say how it answered.',
  method: 'POST',
  path: 'webhooks/:name/test',
  timeoutMs: 20_000,
  request: z.object({ name: text(200) }),
  reply: z.object({ delivered: z.boolean(), result: z.string() }),
});

export const erasePerson = defineErase('outreach');
export const exportPerson = defineExport('outreach');
