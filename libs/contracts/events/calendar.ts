import { z } from 'zod';
import { defineFact } from '../facts.ts';
import { instant } from '../fields.ts';

const change = z.object({
  service: z.string(),
  crew: z.string(),
  start_time: instant,
  end_time: instant,
  /** Rises with each change to the appointment, so that a reader can drop a stale fact. */
  revision: z.number(),
  source: z.enum(['call', 'owner', 'google', 'import', 'erasure']),
});

export const appointmentBooked = defineFact('appointment.booked', {
  summary: 'An appointment was made. `text_ok` is the answer that the caller gave about texts, if any.',
  publishers: ['calendar'],
  data: change.extend({ text_ok: z.boolean().optional() }),
});

export const appointmentMoved = defineFact('appointment.moved', {
  summary: 'An appointment has a new time.',
  publishers: ['calendar'],
  data: change,
});

export const appointmentCancelled = defineFact('appointment.cancelled', {
  summary: 'An appointment was cancelled.',
  publishers: ['calendar'],
  data: change,
});
