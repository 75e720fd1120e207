import { z } from 'zod';
import { phone, weeklyHours } from '../fields.ts';
import { lineKeys } from './line.ts';

export const door = z.strictObject({
  ...lineKeys,
  callers: z.union([z.literal('any'), z.array(phone).min(1)]),
  enabled: z.boolean().default(true),
  hours: weeklyHours.optional(),
  digits: z.string().default('1'),
  opener: z.enum(['auto', 'twilio', 'sip-info', 'handoff', 'http']).default('auto'),
  misses_per_hour: z.number().int().min(0).default(20),
});
