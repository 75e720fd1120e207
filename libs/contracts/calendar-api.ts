import { z } from 'zod';
import { byId, instant, nothing, pageOf, paging, text } from './fields.ts';
import { IMPORT_TIMEOUT_MS, importRequest, importSummary } from './import.ts';
import { defineApi, defineHook } from './requests.ts';

export const appointmentStatus = z.enum(['booked', 'cancelled', 'done', 'no_show']);
export type AppointmentStatus = z.infer<typeof appointmentStatus>;

const siteTime = z
  .union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], 'Write a date or a time in ISO 8601.')
  .describe("ISO 8601. With no offset it is the site's time. A date that ends a range is included whole.");
const id = text(100);
const name = text(200);

/** Its times are ISO 8601 with the site's offset. The customer is null after an erasure. */
export const appointment = z.object({
  id: z.string(),
  status: appointmentStatus,
  service: z.string(),
  crew: z.string(),
  start_time: z.string(),
  end_time: z.string(),
  customer_id: z.string().nullable(),
  customer_name: z.string().nullable(),
  customer_phone: z.string().nullable(),
  address: z.string().nullable(),
  address_flag: z.string().nullable().describe('Why the owner should look at the address'),
  notes: z.string().nullable(),
  answers: z.array(z.object({ question: z.string(), answer: z.string() })),
  clashes: z.boolean().describe('An import or a move in Google put it on top of another appointment'),
  source: z.enum(['call', 'owner', 'google', 'import']),
  vapi_call_id: z.string().nullable().describe('The call that booked it'),
  created_at: z.string(),
});
export type AppointmentView = z.infer<typeof appointment>;

export const listAppointments = defineApi('calendar', 'list_appointments', {
  method: 'GET',
  path: 'appointments',
  summary: 'Appointments by start time. `from` and `until` bound the start.',
  request: z.object({
    ...paging,
    from: siteTime.optional(),
    until: siteTime.optional(),
    customer_id: id.optional(),
    status: appointmentStatus.optional(),
    order: z.enum(['asc', 'desc']).default('asc'),
  }),
  reply: pageOf(appointment),
});

export const getAppointment = defineApi('calendar', 'get_appointment', {
  method: 'GET',
  path: 'appointments/:id',
  summary: 'One appointment.',
  request: byId,
  reply: appointment,
});

export const bookAppointment = defineApi('calendar', 'book_appointment', {
  method: 'POST',
  path: 'appointments',
  summary: 'Book under the same rules as the phone. A time that they refuse gets 409 and the reason.',
  request: z.object({
    customer_id: id,
    service: name.optional().describe('Not needed when the site has only one'),
    start_time: siteTime,
    crew: name.optional().describe('Left out: the first that is free'),
    address: text(500).optional().describe('Left out: the one on file'),
    notes: text(2000).optional(),
    answers: z.array(text(500)).max(20).optional().describe("To the service's questions, in order"),
  }),
  reply: appointment,
});

export const moveAppointment = defineApi('calendar', 'move_appointment', {
  method: 'POST',
  path: 'appointments/:id/move',
  summary: 'Move under the same rules as the phone. A refusal gets 409, and leaves the appointment as it was.',
  request: byId.extend({ start_time: siteTime, crew: name.optional() }),
  reply: appointment,
});

export const cancelAppointment = defineApi('calendar', 'cancel_appointment', {
  method: 'POST',
  path: 'appointments/:id/cancel',
  summary: 'Cancel an appointment. Doing it again changes nothing.',
  request: byId,
  reply: appointment,
});

export const markAppointment = defineApi('calendar', 'mark_appointment', {
  method: 'POST',
  path: 'appointments/:id/mark',
  summary: 'Mark an appointment done or a no-show; `booked` takes the mark back.',
  request: byId.extend({ status: appointmentStatus.exclude(['cancelled']) }),
  reply: appointment,
});

export const importAppointments = defineApi('calendar', 'import_appointments', {
  method: 'POST',
  path: 'appointments/import',
  upload: true,
  timeoutMs: IMPORT_TIMEOUT_MS,
  summary: 'Take in booked jobs from a CSV file, also those outside the rules. Doing it twice changes nothing.',
  request: importRequest,
  reply: importSummary.extend({
    warnings: importSummary.shape.problems.describe('The first 1,000 coming jobs that were taken but clash'),
  }),
});

const shift = z.object({ start: z.number(), end: z.number() }).describe('Minutes since midnight');

export const getBookingRules = defineApi('calendar', 'booking_rules', {
  method: 'GET',
  path: 'booking-rules',
  summary: "The site's services, crews and hours. Lengths are in minutes.",
  request: nothing,
  reply: z.object({
    timezone: z.string(),
    hours: z.array(z.array(shift)).describe("Seven lists of shifts, Monday's first"),
    closed: z.array(z.string()),
    notice: z.number(),
    horizon: z.number(),
    services: z.array(
      z.object({
        name: z.string(),
        duration: z.number(),
        buffer: z.number(),
        step: z.number(),
        needs_address: z.boolean(),
        questions: z.array(z.string()),
      }),
    ),
    crews: z.array(z.object({ name: z.string(), services: z.array(z.string()) })),
  }),
});

export const listSlots = defineApi('calendar', 'list_slots', {
  method: 'GET',
  path: 'slots',
  summary: 'Free times for a service, or for moving an appointment, with the crews that are free.',
  request: z.object({
    ...paging,
    service: name.optional(),
    appointment_id: id.optional(),
    crew: name.optional(),
    from: siteTime.optional(),
    until: siteTime.optional(),
  }),
  reply: pageOf(z.object({ start_time: z.string(), end_time: z.string(), crews: z.array(z.string()) })),
});

const timeOff = z.object({
  id: z.string(),
  crew: z.string().nullable().describe('Null is every crew'),
  start_time: z.string(),
  end_time: z.string(),
  reason: z.string().nullable(),
});
export type TimeOffView = z.infer<typeof timeOff>;

export const listTimeOff = defineApi('calendar', 'list_time_off', {
  method: 'GET',
  path: 'time-off',
  summary: 'Time off that touches a range, by start time.',
  request: z.object({ ...paging, from: siteTime.optional(), until: siteTime.optional() }),
  reply: pageOf(timeOff),
});

export const addTimeOff = defineApi('calendar', 'add_time_off', {
  method: 'POST',
  path: 'time-off',
  summary: 'Block time; dates block whole days. Appointments inside it stay, and are given in `clashes`.',
  request: z.object({
    start_time: siteTime,
    end_time: siteTime.optional().describe('Left out: the end of that day'),
    crew: name.optional().describe('Left out: every crew'),
    reason: name.optional(),
  }),
  reply: timeOff.extend({ clashes: z.array(appointment) }),
});

export const removeTimeOff = defineApi('calendar', 'remove_time_off', {
  method: 'DELETE',
  path: 'time-off/:id',
  summary: 'Open blocked time again.',
  request: byId,
  reply: nothing,
});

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
      problem: z.string().nullable().describe('Why the last refresh failed, and what to do about it'),
    }),
  ).extend({
    unsent: z.number().describe('Changes to appointments that Google has not taken yet'),
  }),
});

const feedLink = z.object({ url: z.string() });

export const getFeedLink = defineApi('calendar', 'feed_link', {
  method: 'GET',
  path: 'calendar-feed',
  ownersOnly: true,
  summary: 'The private address of the iCal feed. Add `?crew=<name>` to it for one crew.',
  request: nothing,
  reply: feedLink,
});

export const resetFeedLink = defineApi('calendar', 'reset_feed_link', {
  method: 'POST',
  path: 'calendar-feed/reset',
  summary: 'Give the iCal feed a new address. The old one stops working.',
  request: nothing,
  reply: feedLink,
});

export const calendarFeed = defineHook('calendar', 'feed', {
  method: 'GET',
  path: '/calendar/:site/:token/appointments.ics',
  summary: 'Appointments as iCalendar, for whoever holds the address.',
  timeoutMs: 10_000,
});
