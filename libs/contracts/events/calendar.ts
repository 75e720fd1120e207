import { z } from 'zod';
import { REPEATS } from '#libs/time/repeats.ts';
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
  /** The arrival that the customer was promised. Tell them this, and not the planned time. */
  window: z.object({ start: instant, end: instant }).optional(),
  /** Whether the customer is told who comes. */
  by_name: z.boolean().optional(),
  series_id: z.string().optional(),
  /** Set when the change is to this visit and all that follow, for which this fact speaks. */
  repeat: z.enum(REPEATS).optional(),
  /** Nobody is to be told, as of a series' later visits. Its reminder is still set, moved or dropped. */
  quiet: z.boolean().optional(),
  /** The customer who booked it for another. */
  booked_by: z.string().optional(),
});

export const appointmentBooked = defineFact('appointment.booked', {
  summary: 'An appointment was made. `text_ok` is the answer that the caller gave about texts, if any.',
  publishers: ['calendar'],
  data: change.extend({
    text_ok: z.boolean().optional(),
    text_phone: z.string().optional(),
    text_phone_spoken: z.boolean().optional(),
  }),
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
