import { z } from 'zod';
import { defineAnswer, defineGreeting } from './answer.ts';
import { nothing, text } from './fields.ts';
import { defineErase, defineExpire, defineExport, person } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export const answerDoor = defineAnswer('door', "Apply the door's policy, and build its assistant for a call.");
export const doorGreeting = defineGreeting('door');

export const verifyIdentity = defineTool('door', 'verify_identity', {
  line: 'door',
  writes: true,
  summary: 'Check who is at the door.',
  args: z.object({
    utterance: text(2000).optional().describe('Exactly what the visitor said or keyed in'),
    name: text(200).optional().describe('The name that they gave as their own'),
  }),
  result: z.object({ status: z.enum(['granted', 'unverified', 'denied', 'transfer']) }),
});

export const hangUp = defineRpc('door', 'hang_up', {
  summary: 'The visitor hung up, so no click may open the door for this call.',
  callers: ['gateway'],
  request: z.object({ call_id: z.string() }),
  reply: nothing,
});

export const maskPasses = defineRpc('door', 'mask_passes', {
  summary: "The texts of a door call, in order, with the site's words and PINs masked.",
  callers: ['crm'],
  request: z.object({ call_id: z.string(), texts: z.array(z.string()) }),
  reply: z.object({ texts: z.array(z.string()) }),
});

export const visitOutcome = defineRpc('door', 'visit_outcome', {
  summary: 'What the door decided on a call, if anything.',
  callers: ['crm'],
  request: z.object({ call_id: z.string() }),
  reply: z.object({ decision: z.enum(['granted', 'denied', 'transfer']).nullable() }),
});

export const findVisits = defineRpc('door', 'find_visits', {
  summary: "The call ids of a visitor's visits.",
  callers: ['compliance'],
  request: person,
  reply: z.object({ call_ids: z.array(z.string()) }),
});

export const erasePerson = defineErase('door');
export const exportPerson = defineExport('door');
export const expireDoorLog = defineExpire('door', 'the door log');
