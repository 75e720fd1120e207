import { z } from 'zod';
import { defineAnswer, defineGreeting } from './answer.ts';
import { call } from './call.ts';
import { customerMerged } from './events/identity.ts';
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

const handOver = z.object({
  reason: text(2000).describe('What the caller needs, with the details that the team will want'),
  team: text(100).optional(),
  name: text(200).optional(),
  phone_number: text(200).optional().describe('Only if the caller gave one'),
  urgent: flag.optional().describe('Only for danger, or damage that is happening now'),
});
export type HandOver = z.infer<typeof handOver>;

export const requestCallback = defineTool('crm', 'request_callback', {
  line: 'reception',
  writes: true,
  summary: 'Have a person call back. Promise nothing until this says so.',
  unavailable:
    'Apologise: the callback could not be saved, so do not promise one. Use transferCall if you have it; otherwise ask them to ring back shortly.',
  args: handOver,
  result: z.object({ status: z.enum(['promised']) }),
});

export const transferToPerson = defineTool('crm', 'transfer_to_person', {
  line: 'reception',
  writes: true,
  timeoutMs: 6000,
  summary: 'Put the caller through to a person. If nobody can take the call, this leaves a callback instead.',
  unavailable:
    'Apologise: that did not work. Use transferCall if you have it; otherwise ask them to ring back shortly.',
  args: handOver,
  result: z.object({ status: z.enum(['transferring', 'promised']) }),
});

export const findCalls = defineRpc('crm', 'find_calls', {
  summary: "The ids of a person's calls: their own, and those from their numbers that belong to no other customer.",
  callers: ['compliance'],
  request: person,
  reply: z.object({ call_ids: z.array(z.string()), merged_ids: z.array(z.string()) }),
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
export const mergeFeed = defineConsumer('crm', 'merges', [customerMerged]);
export const previewErasure = definePreview('crm');
