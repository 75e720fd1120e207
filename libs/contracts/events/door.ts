import { z } from 'zod';
import { defineFact } from '../facts.ts';
import { instant, nothing } from '../fields.ts';

export const approvalRequested = defineFact('approval.requested', {
  summary: "A visitor waits for someone to approve or deny. Ask the door for the visitor's words.",
  publishers: ['door'],
  data: z.object({ expires_at: instant }),
});

export const approvalOutcome = z.enum(['approved', 'denied', 'timed_out', 'hung_up', 'failed']);

export const approvalSettled = defineFact('approval.settled', {
  summary: 'The wait for an approver is over.',
  publishers: ['door'],
  data: z.object({ outcome: approvalOutcome, decided_by: z.string().nullable() }),
});

export const opening = z.enum(['accepted', 'refused', 'not_sent', 'unknown']);

export const approvalCarriedOut = defineFact('approval.carried_out', {
  summary: "The opener's request for an approved visitor was accepted, or was not.",
  publishers: ['door'],
  data: z.object({ opening }),
});

export const decision = z.enum(['granted', 'denied', 'transfer']);
export type Decision = z.infer<typeof decision>;

export const visitDecided = defineFact('visit.decided', {
  summary: 'The door let a visitor in, refused them or put them through. The id is the call id.',
  publishers: ['door'],
  data: z.object({
    decision,
    /** Why, in a word or two: the kind of pass, `approver`, `blocked`, `after_hours` and so on. Never a pass. */
    reason: z.string(),
    visitor: z.string().nullable(),
    decided_by: z.string().nullable(),
  }),
});

export const wordRotated = defineFact('word.rotated', {
  summary:
    'There is a new word of the day. The id is the date at the site, and repeats if the word is replaced; ask the door for the word.',
  publishers: ['door'],
  data: nothing,
});
