import { z } from 'zod';
import { defineAnswer, defineGreeting } from './answer.ts';
import { flag, instant, text } from './fields.ts';
import { defineErase, defineExpire, defineExport, person } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export const answerReception = defineAnswer('crm', 'Build the receptionist for a call.');
export const receptionGreeting = defineGreeting('crm');

export const requestCallback = defineTool('crm', 'request_callback', {
  line: 'reception',
  writes: true,
  summary: 'Have a person call back. Promise nothing until this says so.',
  unavailable:
    'Apologise: the callback could not be saved, so do not promise one. Use transferCall if you have it; otherwise ask them to ring back shortly.',
  args: z.object({
    reason: text(2000),
    team: text(100).optional(),
    name: text(200).optional(),
    phone_number: text(200).optional().describe('Only if the caller gave one'),
    urgent: flag.optional(),
  }),
  result: z.object({ status: z.enum(['promised']) }),
});

export const findCalls = defineRpc('crm', 'find_calls', {
  summary: "The ids of a person's calls: their own, and those from their numbers that belong to no other customer.",
  callers: ['compliance'],
  request: person,
  reply: z.object({ call_ids: z.array(z.string()) }),
});

export const countCalls = defineRpc('crm', 'count_calls', {
  summary: 'How many calls came in a period, and how many callbacks are open now.',
  callers: ['outreach'],
  request: z.object({ from: instant, until: instant }),
  reply: z.object({ calls: z.number(), open_callbacks: z.number() }),
});

export const erasePerson = defineErase('crm');
export const exportPerson = defineExport('crm');
export const expireTranscripts = defineExpire('crm', 'transcripts');
