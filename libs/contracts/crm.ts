import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import { defineAnswer, defineGreeting } from './answer.ts';
import { scopesAt, visits } from './calendar.ts';
import { call } from './call.ts';
import { blocklistChanged, customerMerged } from './events/identity.ts';
import { textReceived } from './events/outreach.ts';
import { settingsChanged } from './events/settings.ts';
import { callEnded, toolAnswered } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { callId, flag, period, text } from './fields.ts';
import { defineErase, defineExpire, defineExport, definePreview, person } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export * from './crm-api.ts';

export const answerReception = defineAnswer('crm', 'Build the receptionist for a call.');
export const receptionGreeting = defineGreeting('crm');

export const callDetails = defineRpc('crm', 'call_details', {
  summary: 'The call behind an id, as MCP names it. One that is not `known` is given as a web call from nobody.',
  callers: ['gateway'],
  request: z.object({ call_id: callId }),
  reply: z.object({ call, known: z.boolean() }),
});

export const startOfChat = defineRpc('crm', 'start_of_chat', {
  summary: "The id of a chat's first turn, which stands for the whole chat as a call's id does.",
  callers: ['gateway'],
  timeoutMs: 3000,
  request: z.object({ chat_id: callId, previous_id: callId.optional() }),
  reply: z.object({ call_id: callId }),
});

const handOver = z.object({
  reason: text(2000),
  team: text(100).optional(),
  name: text(200).optional(),
  phone_number: text(200).optional().describe('Only if given'),
  urgent: flag.optional().describe('Danger, or harm happening now'),
});
export type HandOver = z.infer<typeof handOver>;

function teamChoices({ reception }: Site): { team: string[] } {
  const names = reception?.teams.map(({ name }) => name) ?? [];
  return { team: names.length > 1 ? names : [] };
}

export const requestCallback = defineTool('crm', 'request_callback', {
  line: 'reception',
  writes: true,
  speaks: true,
  choices: teamChoices,
  summary: 'Have a person call back.',
  unavailable:
    'Apologise: the callback could not be saved, so do not promise one. Use transferCall if you have it; otherwise ask them to ring back shortly.',
  args: handOver,
  result: z.object({ status: z.enum(['promised', 'invalid']) }),
});

export const transferToPerson = defineTool('crm', 'transfer_to_person', {
  line: 'reception',
  writes: true,
  speaks: true,
  choices: teamChoices,
  timeoutMs: 6000,
  summary: 'Put the caller through, or else leave a callback.',
  unavailable:
    'Apologise: that did not work. Use transferCall if you have it; otherwise ask them to ring back shortly.',
  args: handOver,
  result: z.object({ status: z.enum(['transferring', 'promised', 'invalid']) }),
});

export const takeMessage = defineTool('crm', 'take_message', {
  line: 'reception',
  writes: true,
  speaks: true,
  summary:
    "Tell the team something, and add it to an appointment's notes: running late, a gate code, a change to a note.",
  choices: scopesAt,
  args: z.object({
    message: text(2000),
    appointment_id: text(100).optional(),
    scope: visits,
    name: text(200).optional().describe("The caller's"),
  }),
  result: z.object({ status: z.enum(['noted']) }),
});

export const findCalls = defineRpc('crm', 'find_calls', {
  summary: "The ids of a person's calls: their own, and those from their numbers that belong to no other customer.",
  callers: ['compliance'],
  request: person.extend({ name: z.string().optional() }),
  reply: person.pick({ call_ids: true, unsure_call_ids: true }),
});

export const countCalls = defineRpc('crm', 'count_calls', {
  summary: 'How many calls came in a period, and how many callbacks are open now.',
  callers: ['outreach'],
  request: period,
  reply: z.object({ calls: z.number(), open_callbacks: z.number() }),
});

export const erasePerson = defineErase('crm');
export const exportPerson = defineExport('crm');
export const expireTranscripts = defineExpire('crm', 'transcripts');

// Facts that are handled at the same time share one commit, so these numbers are also the largest batches.
export const reportFeed = defineConsumer('crm', 'calls', [callEnded], { task: 'Storing a call' });
export const toolFeed = defineConsumer('crm', 'tool-log', [toolAnswered], { concurrency: 500 });
export const textFeed = defineConsumer('crm', 'texts', [textReceived], { task: 'Putting a text in the inbox' });
export const blocklistFeed = defineConsumer('crm', 'blocklist', [blocklistChanged], { concurrency: 1 });
export const mergeFeed = defineConsumer('crm', 'merges', [customerMerged]);
export const previewErasure = definePreview('crm');
export const settingsFeed = defineConsumer('crm', 'settings', [settingsChanged], {
  concurrency: 1,
  task: 'Updating the assistant that Vapi keeps for web calls and chat',
});
