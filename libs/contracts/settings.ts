import { z } from 'zod';
import { instant, nothing, pageOf, paging, text } from './fields.ts';
import { defineApi, defineRpc } from './requests.ts';

export const settings = z
  .record(z.string(), z.unknown())
  .describe("The part of the site file that an owner may change, in that file's shape");

const item = z.string().describe('A key such as `reception.hours`, or one of a list: `reception.services/<id>`');

const edit = z.object({
  item,
  value: z.unknown().optional().describe('Left out where the owner removed it'),
  file: z.unknown().optional().describe("The file's value when the owner made this edit"),
  by: z.string(),
  at: z.string(),
  pulled: z.boolean().optional().describe('The file now says the same, so the edit is about to be dropped'),
});
export type Edit = z.infer<typeof edit>;

/** All that lies on top of a site's files. */
export const ownerEdits = z.object({
  edits: z.array(edit),
  ids: z.record(z.string(), z.string()).describe("The ids of services' and crews' names, where not the default"),
});
export type OwnerEdits = z.infer<typeof ownerEdits>;

export const NO_EDITS: OwnerEdits = { edits: [], ids: {} };

export const resolution = z.object({ item: text(400), keep: z.enum(['file', 'owner']) });

const change = z.union([
  z.object({ patch: settings }),
  z.object({ undo: z.number().int() }),
  z.object({ resolve: resolution }),
]);
export type Change = z.infer<typeof change>;

export const readSettings = defineRpc('settings', 'read', {
  summary: 'Give the settings in force, and their version.',
  callers: ['gateway'],
  request: nothing,
  reply: z.object({ settings, version: z.string() }),
});

export const changeSettings = defineRpc('settings', 'change', {
  summary: 'Judge a change and put it in force. One to the rules for bookings waits until it is sent as `checked`.',
  callers: ['gateway'],
  timeoutMs: 10_000,
  request: z.object({ change, versions: z.array(z.string()).optional(), checked: z.boolean() }),
  reply: readSettings.reply.extend({ saved: z.boolean() }),
});

export const getEdits = defineApi('settings', 'get_edits', {
  method: 'GET',
  path: 'settings/edits',
  ownersOnly: true,
  summary: "Give the owner's edits, which lie on top of the site's files.",
  request: nothing,
  reply: ownerEdits,
});

const difference = z.object({ item, label: z.string(), summary: z.string() });
export type Difference = z.infer<typeof difference>;

export const getDetails = defineApi('settings', 'get_details', {
  method: 'GET',
  path: 'settings/details',
  ownersOnly: true,
  summary: 'Give what a form needs: the settings as written and as understood, and where they conflict with the file.',
  request: nothing,
  reply: z.object({
    version: z.string(),
    settings,
    understood: settings.describe('The same, with lengths in minutes, hours by weekday, and every default'),
    conflicts: z.array(difference.extend({ by: z.string(), at: z.string() })),
    offers: z.object({
      languages: z.array(z.string()),
      channels: z.array(z.string()).describe('The channels that the site file has set up'),
    }),
  }),
});

export const listChanges = defineApi('settings', 'list_changes', {
  method: 'GET',
  path: 'settings/history',
  ownersOnly: true,
  summary: "List the owner's changes, newest first.",
  request: z.object(paging),
  reply: pageOf(
    z.object({ id: z.number(), at: instant, actor: z.string(), undone: z.boolean(), items: z.array(difference) }),
  ),
});

const step = z.enum(['hours', 'services', 'knowledge', 'office_phone', 'notices', 'door', 'number']);
export type Step = z.infer<typeof step>;

export const getChecklist = defineApi('settings', 'get_checklist', {
  method: 'GET',
  path: 'checklist',
  ownersOnly: true,
  summary: 'List the steps that make a new site ready. A site whose file has no `checklist: true` has none.',
  request: nothing,
  reply: pageOf(z.object({ step, done: z.boolean() })),
});

export const tickStep = defineApi('settings', 'tick_step', {
  method: 'PUT',
  path: 'checklist/:step',
  summary: 'Say that a step needs nothing more.',
  request: z.object({ step }),
  reply: nothing,
});
