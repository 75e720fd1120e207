import { z } from 'zod';
import { alertRaised, alertResolved } from './events/shared.ts';
import { defineConsumer, defineFact } from './facts.ts';
import { byId, instant, nothing, pageOf, paging } from './fields.ts';
import { defineErase, defineExport } from './person.ts';
import { defineApi } from './requests.ts';

export * from './console-accounts.ts';
export * from './console-people.ts';
export * from './console-push.ts';

export const erasePerson = defineErase('console');
export const exportPerson = defineExport('console');

const action = z.object({
  actor: z.string(),
  route: z.string().describe('The method and the route as declared, such as `POST customers/:id/erase`'),
  target: z.string().nullable().describe('The id of what was changed or played'),
  choices: z
    .record(z.string(), z.union([z.string(), z.boolean()]))
    .describe("The request's switches and fixed choices, such as `enabled` or `decision`. Free text is never kept."),
});
export type Action = z.infer<typeof action>;

export const actionTaken = defineFact('action.taken', {
  summary: 'Someone changed something, played a recording or took an export through the owner API.',
  publishers: ['gateway'],
  data: action,
});

export const actionBegun = defineFact('action.begun', {
  summary:
    'A change was asked for through the owner API. `action.taken` or `action.refused` follows, with the same id.',
  publishers: ['gateway'],
  data: action,
});

export const actionRefused = defineFact('action.refused', {
  summary: 'A change that was asked for was not made.',
  publishers: ['gateway'],
  data: action,
});

export const actionFeed = defineConsumer('console', 'actions', [actionBegun, actionTaken, actionRefused], {
  concurrency: 4,
});
export const alertFeed = defineConsumer('console', 'alerts', [alertRaised, alertResolved], { concurrency: 4 });

export const listActivity = defineApi('console', 'list_activity', {
  method: 'GET',
  path: 'activity',
  ownersOnly: true,
  summary: 'List who changed what, and who played recordings or took exports, newest first.',
  request: z.object(paging),
  reply: pageOf(
    action.extend({
      id: z.number(),
      at: instant,
      confirmed: z.boolean().describe('False where a crash or a timeout hid whether the change was made'),
    }),
  ),
});

const alert = z.object({
  id: z.string(),
  service: z.string(),
  step: z.string(),
  kind: z.string().nullable(),
  message: z.string().describe('What failed and what to do, in words for the owner'),
  detail: z.string().nullable().describe('The cause, for an engineer'),
  count: z.number().describe('How often it was raised since it was last dismissed'),
  call_ids: z.array(z.string()).describe('The latest calls that it concerned'),
  last_at: instant,
});
export type Alert = z.infer<typeof alert>;

export const listAlerts = defineApi('console', 'list_alerts', {
  method: 'GET',
  path: 'alerts',
  summary: 'List the problems that are neither mended nor dismissed, with repeats folded together.',
  request: z.object({ limit: paging.limit }),
  reply: pageOf(alert),
});

export const dismissAlert = defineApi('console', 'dismiss_alert', {
  method: 'DELETE',
  path: 'alerts/:id',
  summary: 'Dismiss an alert until it is raised again.',
  request: byId,
  reply: nothing,
});

export const restoreAlert = defineApi('console', 'restore_alert', {
  method: 'POST',
  path: 'alerts/:id/restore',
  summary: 'Take a dismissal back.',
  request: byId,
  reply: nothing,
});
