import { z } from 'zod';
import { byId, flag, instant, line, nothing, pageOf, paging, text } from './fields.ts';
import { replayed } from './parked.ts';
import { doubtful, findings } from './person.ts';
import { defineApi, rawReply } from './requests.ts';
import { SERVICE_NAMES } from './service-names.ts';

export const consent = z.object({
  vapi_call_id: z.string(),
  line,
  phone: z.string().nullable(),
  disclosure: z
    .enum(['given', 'cut_short', 'none', 'unknown'])
    .describe('`cut_short`: the call ended before the greeting could. `none`: no assistant answered.'),
  disclosure_text: z.string().nullable(),
  disclosure_source: z
    .enum(['answer', 'report', 'vapi'])
    .nullable()
    .describe("Where the text is from: our own answer, the call's report, or Vapi's API"),
  started_at: instant.nullable(),
  ended_at: instant.nullable(),
  recording_declined_at: instant.nullable(),
  logged_at: instant,
});
export type Consent = z.infer<typeof consent>;

export const listConsents = defineApi('compliance', 'list_consents', {
  method: 'GET',
  path: 'consents',
  summary: 'The consent log, newest first: what each caller was told.',
  request: z.object({ ...paging, vapi_call_id: text(200).optional() }),
  reply: pageOf(consent),
});

export const downloadConsents = defineApi('compliance', 'download_consents', {
  method: 'GET',
  path: 'consents.csv',
  summary: 'The whole consent log as CSV.',
  request: nothing,
  reply: rawReply,
});

export const textConsent = z.object({
  phone: z.string(),
  text_ok: z.boolean(),
  source: z.string(),
  vapi_call_id: z.string().nullable(),
  changed_at: instant,
});
export type TextConsent = z.infer<typeof textConsent>;

export const listTextConsents = defineApi('compliance', 'list_text_consents', {
  method: 'GET',
  path: 'consents/texts',
  summary: 'Every agreement to texts and every withdrawal, newest first.',
  request: z.object(paging),
  reply: pageOf(textConsent),
});

export const downloadTextConsents = defineApi('compliance', 'download_text_consents', {
  method: 'GET',
  path: 'consents/texts.csv',
  summary: 'The whole log of text consent as CSV.',
  request: nothing,
  reply: rawReply,
});

const stays = z.array(z.string()).describe('What an erasure does not reach, in words');

export const erasure = z.object({
  id: z.string(),
  status: z
    .enum(['running', 'done', 'already_anonymized'])
    .describe('`already_anonymized`: there was nothing left to erase'),
  customer_id: z.string().nullable(),
  counts: z.record(z.string(), z.number()).describe('How many of each thing went, such as `calls` and `recordings`'),
  waiting_for: z.array(z.string()).describe('The services that have yet to confirm, and `vapi`'),
  left_at_vapi: z
    .array(z.string())
    .describe('Calls that must be deleted at Vapi by hand, because the site has no `vapi.api_key`'),
  left: z.array(doubtful).describe('Records that may be theirs, and were not included. A number shows only its end'),
  stays,
  consent_log_retained: z.literal(true),
  requested_by: z.string().nullable(),
  requested_at: instant,
  finished_at: instant.nullable(),
});
export type Erasure = z.infer<typeof erasure>;

const someone = z
  .object({ phone: text(100).optional(), visitor_name: text(200).optional() })
  .refine(({ phone, visitor_name }) => !phone !== !visitor_name, 'Give either `phone` or `visitor_name`.');

const included = {
  include: z.array(text(200)).max(10_000).default([]).describe("Ids from the preview's `maybe`, to erase as well"),
};

const erasurePreview = findings.extend({ name: z.string().nullable(), stays });
export type ErasurePreview = z.infer<typeof erasurePreview>;

export const previewCustomerErasure = defineApi('compliance', 'preview_customer_erasure', {
  method: 'GET',
  path: 'customers/:id/erase',
  summary: 'What erasing a customer would remove, cancel and leave. For one who is erased, what was left.',
  ownersOnly: true,
  request: byId,
  reply: erasurePreview,
  timeoutMs: 15_000,
});

export const previewSomeonesErasure = defineApi('compliance', 'preview_someones_erasure', {
  method: 'GET',
  path: 'erasures/preview',
  summary: 'The same for a caller, by phone number, or a door visitor, by name.',
  ownersOnly: true,
  request: someone,
  reply: erasurePreview,
  timeoutMs: 15_000,
});

export const eraseCustomer = defineApi('compliance', 'erase_customer', {
  method: 'POST',
  path: 'customers/:id/erase',
  summary: 'Erase a customer. If it is still `running` after a few seconds, follow it at `erasures/:id`.',
  request: byId.extend(included),
  reply: erasure,
  timeoutMs: 15_000,
});

export const eraseSomeone = defineApi('compliance', 'erase_someone', {
  method: 'POST',
  path: 'erasures',
  summary: 'Erase a caller by phone number, or a door visitor by name.',
  request: someone.safeExtend(included),
  reply: erasure,
  timeoutMs: 15_000,
});

export const listErasures = defineApi('compliance', 'list_erasures', {
  method: 'GET',
  path: 'erasures',
  summary: 'Erasures, newest first.',
  request: z.object(paging),
  reply: pageOf(erasure),
});

export const getErasure = defineApi('compliance', 'get_erasure', {
  method: 'GET',
  path: 'erasures/:id',
  summary: 'How far an erasure has got.',
  request: byId,
  reply: erasure,
});

export const exportCustomer = defineApi('compliance', 'export_customer', {
  method: 'GET',
  path: 'customers/:id/export',
  summary: 'All that is held on a customer, as a JSON file with a list for each kind of record.',
  ownersOnly: true,
  request: byId,
  reply: rawReply,
  timeoutMs: 60_000,
});

export const exportSomeone = defineApi('compliance', 'export_someone', {
  method: 'GET',
  path: 'export',
  summary: 'All that is held on a caller, by phone number, or on a door visitor, by name.',
  ownersOnly: true,
  request: someone,
  reply: rawReply,
  timeoutMs: 60_000,
});

const retentionRun = z.object({
  dry_run: z.boolean(),
  items: z.array(z.object({ what: z.enum(['audio', 'transcripts', 'door_log']), before: instant, count: z.number() })),
});
export type RetentionRun = z.infer<typeof retentionRun>;

export const runRetention = defineApi('compliance', 'run_retention', {
  method: 'POST',
  path: 'retention',
  summary: "Apply the site's retention periods now, or with `dry_run` count what they would delete.",
  request: z.object({ dry_run: flag.default(false) }),
  reply: retentionRun,
  timeoutMs: 70_000,
});

const parkedItem = z.object({
  id: z.string(),
  service: z.enum(SERVICE_NAMES),
  worker: z.string(),
  task: z.string().describe('What the work was for, in words for the owner'),
  vapi_call_id: z.string().nullable(),
  error: z.string(),
  parked_at: instant,
});
export type ParkedItem = z.infer<typeof parkedItem>;

export const listParked = defineApi('compliance', 'list_parked', {
  method: 'GET',
  path: 'parked',
  summary: 'Work that kept failing, oldest first.',
  request: z.object(paging),
  reply: pageOf(parkedItem),
});

export const replayParked = defineApi('compliance', 'replay_parked', {
  method: 'POST',
  path: 'parked/:id/replay',
  summary: 'Run parked work once more. If it fails again, it stays parked.',
  request: byId,
  reply: replayed,
  timeoutMs: 125_000,
});

export const dropParked = defineApi('compliance', 'drop_parked', {
  method: 'DELETE',
  path: 'parked/:id',
  summary: 'Give up on parked work.',
  request: byId,
  reply: nothing,
});
