import { z } from 'zod';
import { approvalOutcome, decision, opening } from './events/door.ts';
import { byId, flag, instant, nothing, pageOf, paging, text } from './fields.ts';
import { defineImportProgress, defineImportReport, IMPORT_TIMEOUT_MS, importRequest, importSummary } from './import.ts';
import { defineApi } from './requests.ts';

const by = text(200).optional().describe('Who did it, from Slack. Over the owner API it is whoever signed in.');

export const passKind = z.enum(['word', 'name', 'pin']);
export type PassKind = z.infer<typeof passKind>;

const opened = z
  .boolean()
  .nullable()
  .describe("Whether the opener's request was accepted. Null with no grant, and while the opener is being asked");

const doorStatus = z.object({
  enabled: z
    .boolean()
    .describe('The switch. The door is answered only when this and `enabled_in_site_file` both hold.'),
  enabled_in_site_file: z.boolean(),
  switched_by: z.string().nullable(),
  state: z
    .enum(['answering', 'after_hours_passes', 'after_hours', 'off'])
    .describe('What a visitor meets now. Under `after_hours_passes` only those passes work.'),
  hours: z.string().nullable().describe('When the door is answered, in words. Null is always'),
  day: z.string().describe('The date at the site'),
  word: z.string(),
  live_passes: z.number(),
  misses_last_hour: z.number(),
  locked_out: z.array(passKind).describe('The kinds of pass that open nothing for now, after too many misses'),
  passes_paused: z.boolean().describe('Some kind of pass is locked out'),
});
export type DoorStatus = z.infer<typeof doorStatus>;

export const getDoor = defineApi('door', 'status', {
  method: 'GET',
  path: 'door',
  summary: "Whether the door is being answered, and today's word.",
  ownersOnly: true,
  callers: ['approval'],
  request: nothing,
  reply: doorStatus,
});

export const switchDoor = defineApi('door', 'switch', {
  method: 'PUT',
  path: 'door',
  summary: 'Turn the door on or off. While it is off, the office phone rings.',
  callers: ['approval'],
  request: z.object({ enabled: flag, by }),
  reply: doorStatus,
});

export const liftLockout = defineApi('door', 'lift_lockout', {
  method: 'DELETE',
  path: 'door/lockout',
  summary: "Forget the last hour's misses, so that every kind of pass works again.",
  callers: ['approval'],
  request: nothing,
  reply: doorStatus,
});

export const replaceWord = defineApi('door', 'replace_word', {
  method: 'POST',
  path: 'door/word',
  summary: "Revoke today's word and draw another.",
  callers: ['approval'],
  request: z.object({ by }),
  reply: doorStatus,
});

const schedule = z.record(z.string().max(100), z.string().max(200));

export const pass = z.object({
  id: z.string(),
  kind: passKind,
  value: z.string(),
  label: z.string().nullable().describe('Whom or what a word or PIN is for'),
  host: z.string().nullable(),
  from: instant,
  until: instant.nullable(),
  schedule: schedule.nullable(),
  uses: z.number().nullable().describe('How many times it may be used'),
  used: z.number(),
  after_hours: z.boolean(),
  lapses: z.boolean().describe('It ends 30 minutes after it first opens the door'),
  word_of_the_day: z.boolean(),
  appointment_id: z.string().nullable().describe('The appointment that it stands for'),
  next_works: instant.nullable().describe("The first moment from now on, counting the door's hours. Null is never"),
  state: z
    .enum(['live', 'waiting', 'expired', 'used_up', 'revoked'])
    .describe('`waiting` is before `from`, or outside the schedule'),
  created_by: z.string().nullable(),
});
export type Pass = z.infer<typeof pass>;

export const newPass = z.object({
  kind: passKind,
  value: text(100).optional().describe('Leave out to have a word or a PIN generated'),
  label: text(200).optional().describe('Whom or what it is for, as the log will show it'),
  host: text(200).optional(),
  from: text(40)
    .optional()
    .describe('ISO 8601: a date, a time with or without an offset, or a time of day. The default is today.'),
  until: text(40)
    .optional()
    .describe('Likewise; a date includes that day. The default is the end of its first day, or never with a schedule.'),
  schedule: schedule.optional().describe('Weekly hours, such as {"tue, thu": "18:00-21:00"}'),
  uses: z.coerce.number().int().min(1).max(1_000_000).optional(),
  after_hours: flag.default(false).describe("It also works outside the door's hours"),
  force: flag.optional().describe('Add it even if it can never work as things stand'),
  by,
});
export type NewPass = z.infer<typeof newPass>;

export const createPass = defineApi('door', 'create_pass', {
  method: 'POST',
  path: 'passes',
  summary:
    "Add a word, a name or a PIN. With no times, it is good for the site's today. Added again, it is still one pass.",
  callers: ['approval'],
  request: newPass,
  reply: pass,
});

export const listPasses = defineApi('door', 'list_passes', {
  method: 'GET',
  path: 'passes',
  summary: 'The passes that are live or will be, newest first.',
  ownersOnly: true,
  request: z.object({
    ...paging,
    all: flag.default(false).describe('Also those that are expired, used up or revoked'),
  }),
  reply: pageOf(pass),
});

export const getPass = defineApi('door', 'get_pass', {
  method: 'GET',
  path: 'passes/:id',
  summary: 'One pass.',
  ownersOnly: true,
  request: byId,
  reply: pass,
});

export const revokePass = defineApi('door', 'revoke_pass', {
  method: 'DELETE',
  path: 'passes/:id',
  summary: "Revoke a pass at once. Revoking today's word draws another.",
  request: byId,
  reply: pass,
});

export const restorePass = defineApi('door', 'restore_pass', {
  method: 'POST',
  path: 'passes/:id/restore',
  summary: 'Undo the revoking of a pass, other than a word of the day.',
  request: byId,
  reply: pass,
});

export const revokeMatching = defineApi('door', 'revoke_matching', {
  method: 'POST',
  path: 'passes/revoke',
  summary: 'Revoke every current pass with this id, value or label, in any letter case. There may be none.',
  callers: ['approval'],
  request: z.object({ match: text(200) }),
  reply: z.object({ items: z.array(pass) }),
});

export const importPasses = defineApi('door', 'import_passes', {
  method: 'POST',
  path: 'passes/import',
  summary: 'Add a name pass for each visitor in an .xlsx or CSV file.',
  upload: true,
  timeoutMs: IMPORT_TIMEOUT_MS,
  request: importRequest,
  reply: importSummary,
});
export const importProgress = defineImportProgress('door', 'passes');
export const importReport = defineImportReport('door', 'passes');

export const block = z.object({
  id: z.string(),
  name: z.string(),
  note: z.string().nullable(),
  created_at: instant,
  created_by: z.string().nullable(),
});
export type Block = z.infer<typeof block>;

export const listBlocks = defineApi('door', 'list_blocks', {
  method: 'GET',
  path: 'door-blocks',
  summary: 'The names that the door refuses, whatever pass they hold.',
  request: z.object(paging),
  reply: pageOf(block),
});

export const addBlock = defineApi('door', 'add_block', {
  method: 'POST',
  path: 'door-blocks',
  summary: 'Have the door refuse a name.',
  request: z.object({ name: text(100), note: text(500).optional() }),
  reply: block,
});

export const removeBlock = defineApi('door', 'remove_block', {
  method: 'DELETE',
  path: 'door-blocks/:id',
  summary: 'Take a name off the block list.',
  request: byId,
  reply: block,
});

export const logEntry = z.object({
  vapi_call_id: z.string(),
  at: instant,
  visitor: z.string().nullable().describe('The name on the pass, or the one that the visitor gave'),
  decision: decision.nullable().describe('Null while nothing is decided, and when the visitor left first'),
  reason: z.string().nullable().describe('The kind of pass, `approver`, `blocked`, `after_hours` and so on'),
  note: z.string().nullable().describe('What the visitor told the team, or reported as a danger'),
  pass_id: z.string().nullable(),
  pass_label: z.string().nullable().describe('Whom or what the word or PIN was for'),
  host: z.string().nullable(),
  decided_by: z.string().nullable(),
  misses: z.number(),
  opener: z.string().nullable(),
  opened,
  opening: opening
    .nullable()
    .describe(
      "Whether the opener's request was accepted. It is `unknown` after a transfer, and null when nothing was tried.",
    ),
  ended: z.boolean(),
});
export type LogEntry = z.infer<typeof logEntry>;

export const listDoorLog = defineApi('door', 'log', {
  method: 'GET',
  path: 'door-log',
  summary: 'One entry for each call to the door, newest first.',
  callers: ['approval'],
  request: z.object(paging),
  reply: pageOf(logEntry),
});

export const getLogEntry = defineApi('door', 'log_entry', {
  method: 'GET',
  path: 'door-log/:id',
  summary: 'The entry for one Vapi call id.',
  request: byId,
  reply: logEntry,
});

export const approval = z.object({
  id: z.string(),
  vapi_call_id: z.string(),
  name: z.string().describe("The visitor's own words: show them as plain text"),
  reason: z.string().nullable(),
  host: z.string().nullable(),
  requested_at: instant,
  expires_at: instant,
  outcome: approvalOutcome.nullable().describe('Null while the visitor waits'),
  decided_by: z.string().nullable(),
  opened,
});
export type Approval = z.infer<typeof approval>;

export const listApprovals = defineApi('door', 'list_approvals', {
  method: 'GET',
  path: 'approvals',
  summary: 'The visitors who are waiting. Whoever lists them counts as somebody to ask for the next 20 seconds.',
  ownersOnly: true,
  request: nothing,
  reply: pageOf(approval),
});

export const getApproval = defineApi('door', 'get_approval', {
  method: 'GET',
  path: 'approvals/:id',
  summary: 'One request for approval, waiting or settled.',
  callers: ['approval'],
  request: byId,
  reply: approval,
});

export const decide = defineApi('door', 'decide', {
  method: 'POST',
  path: 'approvals/:id/decide',
  summary:
    'Approve or deny a waiting visitor. The first decision wins; any other result changed nothing. The reply waits for the opener.',
  timeoutMs: 9000,
  callers: ['approval'],
  request: byId.extend({
    decision: z.enum(['approve', 'deny']),
    despite_block: flag.optional().describe('Approve after the result `blocked`: the name was blocked during the wait'),
    by,
  }),
  reply: z.object({ result: z.enum(['decided', 'already_decided', 'expired', 'hung_up', 'blocked']), approval }),
});
