import { z } from 'zod';
import { duration, weeklyHours } from '../fields.ts';

const service = z.strictObject({
  name: z.string().min(1),
  duration,
  buffer: duration.default(0),
  step: duration.optional(),
  needs_address: z.boolean().default(false),
});

/** The booking rules, under `reception`. */
export const bookingKeys = {
  hours: weeklyHours.prefault({ 'mon-fri': '09:00-17:00' }),
  closed: z.array(z.iso.date()).default([]),
  crews: z.number().int().min(1).default(1),
  notice: duration.prefault('1h'),
  horizon: duration.prefault('60d'),
  services: z
    .array(service)
    .min(1)
    .prefault([{ name: 'Appointment', duration: '1h' }]),
};
