import { z } from 'zod';
import { defineAnswer, defineGreeting } from './answer.ts';
import { appointmentBooked, appointmentCancelled, appointmentMoved } from './events/calendar.ts';
import { decision } from './events/door.ts';
import { customerMerged } from './events/identity.ts';
import { callEnded } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { instant, nothing, text } from './fields.ts';
import { defineErase, defineExpire, defineExport, person } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export * from './door-api.ts';

export const answerDoor = defineAnswer('door', "Apply the door's policy, and build its assistant for a call.");
export const doorGreeting = defineGreeting('door');

export const verifyIdentity = defineTool('door', 'verify_identity', {
  line: 'door',
  writes: true,
  timeoutMs: 8000,
  speaks: true,
  summary: 'Check a visitor who gives their name, a word or a PIN.',
  args: z.object({
    utterance: text(2000).optional().describe('Exactly what the visitor said or keyed in'),
    name: text(200).optional().describe("Who they say that they themselves are. Leave out for anybody else's name"),
  }),
  result: z.object({ status: z.enum(['granted', 'unverified', 'denied', 'transfer']) }),
});

export const requestTeamApproval = defineTool('door', 'request_team_approval', {
  line: 'door',
  writes: true,
  // The longest wait for an approver, and then time for the opener.
  timeoutMs: 37_000,
  speaks: true,
  summary: 'Ask the team about a courier, or anyone with no pass. Once a call.',
  holdingMessage: ({ line }) => line.askingTheTeam,
  args: z.object({
    name: text(200).describe("The visitor's name, or their company"),
    reason: text(500).optional().describe('Why they are here'),
    host: text(200).optional().describe('Whom they came to see'),
  }),
  result: z.object({ status: decision }),
});

export const reportSafetyConcern = defineTool('door', 'report_safety_concern', {
  line: 'door',
  writes: true,
  timeoutMs: 6000,
  speaks: true,
  summary: 'Someone is in danger, hurt or threatened. Alerts the team and puts the visitor through.',
  unavailable: 'Tell them to ring the emergency services if they are in danger, then use transferCall.',
  args: z.object({ details: text(2000).optional().describe('What the visitor said') }),
  result: z.object({ status: z.enum(['transfer']) }),
});

export const approvalNotPosted = defineRpc('door', 'approval_not_posted', {
  summary: 'A request did not reach Slack. The visitor is transferred at once, unless a console is watching.',
  callers: ['approval'],
  request: z.object({ id: z.string() }),
  reply: nothing,
});

export const setApprovers = defineRpc('door', 'set_approvers', {
  summary: 'The weekly hours, or null for always, of each device that a waiting visitor rings. It replaces the list.',
  callers: ['console', 'notifier', 'outreach'],
  request: z.object({ hours: z.array(z.record(z.string(), z.string()).nullable()) }),
  reply: nothing,
});

export const noteAppointments = defineRpc('door', 'note_appointments', {
  summary: 'Coming appointments, for those that were booked before the door was there to hear of them.',
  callers: ['calendar'],
  request: z.object({
    appointments: z.array(
      z.object({
        id: z.string(),
        customer_id: z.string(),
        revision: z.number(),
        start_time: instant,
        end_time: instant,
      }),
    ),
  }),
  reply: nothing,
});

export const pinMessage = defineRpc('door', 'pin_message', {
  summary: 'The words that tell a visitor their PIN and its times. They are asked for, so that no fact holds them.',
  callers: ['outreach'],
  request: z.object({ id: z.string(), language: z.string().optional() }),
  reply: z.object({ subject: z.string(), text: z.string(), pin: z.string() }),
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
  reply: z.object({ decision: decision.nullable() }),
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

export const reportFeed = defineConsumer('door', 'reports', [callEnded]);
export const appointmentFeed = defineConsumer(
  'door',
  'appointments',
  [appointmentBooked, appointmentMoved, appointmentCancelled],
  { task: "Keeping an appointment's pass up to date" },
);
export const mergeFeed = defineConsumer('door', 'merges', [customerMerged]);
