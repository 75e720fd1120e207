import { z } from 'zod';
import { callAnswered } from './events/crm.ts';
import { defineConsumer } from './facts.ts';
import { instant, nothing, pageOf } from './fields.ts';
import { defineApi } from './requests.ts';

export * from './calendar-area.ts';

export const answeredFeed = defineConsumer('calendar', 'google-refresh', [callAnswered]);

export const listCalendars = defineApi('calendar', 'list_calendars', {
  method: 'GET',
  path: 'calendars',
  summary: "Each Google calendar's mirror. While one is `stale`, its crews take no bookings. Empty without Google.",
  request: nothing,
  reply: pageOf(
    z.object({
      id: z.string(),
      crews: z.array(z.string()),
      status: z.enum(['fresh', 'stale']),
      synced_at: instant.nullable(),
      /** Why the last refresh failed, and what to do about it. */
      problem: z.string().nullable(),
    }),
  ).extend({
    /** Changes to appointments that Google has not taken yet. */
    unsent: z.number(),
  }),
});
