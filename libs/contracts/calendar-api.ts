import { z } from 'zod';
import { REPEATS } from '#libs/time/repeats.ts';
import { byId, flag, instant, nothing, pageOf, paging, text } from './fields.ts';
import { defineImportProgress, defineImportReport, IMPORT_TIMEOUT_MS, importRequest, importSummary } from './import.ts';
import { defineApi, defineHook } from './requests.ts';

export const appointmentStatus = z.enum(['booked', 'cancelled', 'done', 'no_show']);
export type AppointmentStatus = z.infer<typeof appointmentStatus>;

const siteTime = z
  .union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], 'Write a date or a time in ISO 8601.')
  .describe("ISO 8601. With no offset it is the site's time. A date that ends a range is included whole.");
export const MOST_NOTES = 4000;

const id = text(100);
const name = text(200);
const repeat = z.enum(REPEATS);

export const scope = z.enum(['one', 'following']);
const visits = scope.default('one').describe('In a series: this visit, or this and all that follow');
const override = flag.optional().describe("Go outside the rules, though never over the crew's other work");

export const skipReason = z.enum(['closed', 'time_off', 'taken', 'paused']);
export type SkipReason = z.infer<typeof skipReason>;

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
  booked_by: z.string().nullable().describe('The customer who booked it for another'),
  window: z.object({ start_time: z.string(), end_time: z.string() }).nullable().describe('The promised arrival'),
  price: z.string().nullable(),
  terms: z.array(z.string()).describe('What the caller was told'),
  series_id: z.string().nullable(),
  repeat: repeat.nullable(),
  skipped: skipReason.nullable().describe('Why this visit of a series does not take place. Its status is `cancelled`'),
  conflict: z.string().nullable().describe('What the owner has yet to settle, in words'),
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
    series_id: id.optional(),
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
    crew: name.optional().describe("Left out: the customer's last if it is free, else the nearest"),
    address: text(500).optional().describe('Left out: the one on file'),
    notes: text(2000).optional(),
    answers: z.array(text(500)).max(20).optional().describe("To the service's questions, in order"),
    repeat: repeat.optional().describe('Book a series. The reply is its first visit'),
    last_day: z.iso.date().optional().describe('When the series ends. Left out: never'),
    override,
  }),
  reply: appointment,
});

export const moveAppointment = defineApi('calendar', 'move_appointment', {
  method: 'POST',
  path: 'appointments/:id/move',
  summary: 'Move under the same rules as the phone. A refusal gets 409, and leaves the appointment as it was.',
  request: byId.extend({
    start_time: siteTime,
    crew: name.optional(),
    scope: visits,
    repeat: repeat.optional(),
    override,
  }),
  reply: appointment,
});

export const cancelAppointment = defineApi('calendar', 'cancel_appointment', {
  method: 'POST',
  path: 'appointments/:id/cancel',
  summary: 'Cancel an appointment. Doing it again changes nothing.',
  request: byId.extend({ scope: visits }),
  reply: appointment,
});

export const markAppointment = defineApi('calendar', 'mark_appointment', {
  method: 'POST',
  path: 'appointments/:id/mark',
  summary: 'Mark an appointment done or a no-show, which it cannot be before it starts. `booked` takes the mark back.',
  request: byId.extend({ status: appointmentStatus.exclude(['cancelled']) }),
  reply: appointment,
});

export const checkBooking = defineApi('calendar', 'check_booking', {
  method: 'GET',
  path: 'booking-check',
  summary: 'What a booking or a move would meet. One that is `outside_rules` needs `override`.',
  request: z.object({
    start_time: siteTime,
    service: name.optional(),
    appointment_id: id.optional().describe('For a move'),
    crew: name.optional(),
    repeat: repeat.optional(),
    scope: visits,
  }),
  reply: z.object({
    status: z.enum(['free', 'outside_rules', 'taken']),
    warning: z.string().nullable(),
    crews: z.array(z.string()).describe('Those that could take it'),
  }),
});

export const editAppointment = defineApi('calendar', 'edit_appointment', {
  method: 'PATCH',
  path: 'appointments/:id',
  summary: "Change an appointment's address, notes or crew. Null or an empty text clears the first two.",
  request: byId.extend({
    address: z.union([z.literal(''), text(500)]).nullish(),
    notes: z.union([z.literal(''), text(MOST_NOTES)]).nullish(),
    crew: name.optional(),
    scope: visits,
    override,
  }),
  reply: appointment,
});

export const listConflicts = defineApi('calendar', 'list_conflicts', {
  method: 'GET',
  path: 'conflicts',
  summary: 'Coming appointments with a `conflict`, and skipped visits, until each is moved, cancelled or kept.',
  request: z.object({ ...paging, until: siteTime.optional().describe('Left out: however far ahead') }),
  reply: pageOf(appointment),
});

export const keepAppointment = defineApi('calendar', 'keep_appointment', {
  method: 'POST',
  path: 'appointments/:id/keep',
  summary: 'Settle a `conflict` by leaving the appointment as it is.',
  request: byId.extend({ scope: visits }),
  reply: appointment,
});

export const changeKind = z.enum(['booked', 'rescheduled', 'cancelled', 'edited']);
export type ChangeKind = z.infer<typeof changeKind>;

export const appointmentHistory = defineApi('calendar', 'appointment_history', {
  method: 'GET',
  path: 'appointments/:id/history',
  summary: 'Who changed what, newest first.',
  request: byId,
  reply: pageOf(
    z.object({
      at: z.string(),
      change: changeKind,
      scope,
      source: z.enum(['call', 'owner', 'google', 'import']),
      actor: z.string().nullable().describe('Which of your people it was'),
      vapi_call_id: z.string().nullable(),
      before: appointment.pick({ status: true, start_time: true, crew: true, address: true, notes: true }).nullable(),
      can_undo: z.boolean(),
    }),
  ),
});

export const undoChange = defineApi('calendar', 'undo_change', {
  method: 'POST',
  path: 'appointments/:id/undo',
  summary: "Take back the last change, a caller's or your own. It gets 409 if the old time is no longer free.",
  request: byId,
  reply: appointment,
});

export const series = z.object({
  id: z.string(),
  status: z.enum(['active', 'paused', 'ended']),
  service: z.string(),
  crew: z.string(),
  repeat,
  pattern: z.string().describe('Such as: every other Tuesday'),
  time: z.string().describe("On the site's clock, such as 09:00"),
  first_day: z.string(),
  last_day: z.string().nullable(),
  paused_until: z.string().nullable().describe('The last day of a pause that has an end'),
  customer_id: z.string(),
  customer_name: z.string().nullable(),
  address: z.string().nullable(),
});
export type SeriesView = z.infer<typeof series>;

export const listSeries = defineApi('calendar', 'list_series', {
  method: 'GET',
  path: 'series',
  summary: 'Standing visits. `GET appointments?series_id=` lists the visits of one.',
  request: z.object({ ...paging, customer_id: id.optional() }),
  reply: pageOf(series),
});

export const getSeries = defineApi('calendar', 'get_series', {
  method: 'GET',
  path: 'series/:id',
  summary: 'One series.',
  request: byId,
  reply: series,
});

export const pauseSeries = defineApi('calendar', 'pause_series', {
  method: 'POST',
  path: 'series/:id/pause',
  summary: 'Skip its coming visits. Their times may be booked meanwhile, but not by another series.',
  request: byId.extend({ until: z.iso.date().optional().describe('The last day to skip. Left out: until resumed') }),
  reply: series,
});

export const resumeSeries = defineApi('calendar', 'resume_series', {
  method: 'POST',
  path: 'series/:id/resume',
  summary: 'End a pause. A visit whose time was taken meanwhile stays skipped.',
  request: byId,
  reply: series,
});

export const importAppointments = defineApi('calendar', 'import_appointments', {
  method: 'POST',
  path: 'appointments/import',
  upload: true,
  timeoutMs: IMPORT_TIMEOUT_MS,
  summary:
    'Take in booked jobs from an .xlsx or CSV file, also those outside the rules. Doing it twice changes nothing.',
  request: importRequest,
  reply: importSummary,
});
export const importProgress = defineImportProgress('calendar', 'appointments');
export const importReport = defineImportReport('calendar', 'appointments');

const shift = z
  .object({ start: z.number(), end: z.number() })
  .describe('Minutes since midnight; a night ends past 1440');
const week = z.array(z.array(shift)).describe("Seven lists of shifts, Monday's first");

export const getBookingRules = defineApi('calendar', 'booking_rules', {
  method: 'GET',
  path: 'booking-rules',
  summary: "The site's services, crews and hours. Lengths are in minutes.",
  request: nothing,
  reply: z.object({
    timezone: z.string(),
    hours: week,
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
        price: z.string().optional(),
        repeats: z.array(repeat),
        arrival_window: z.number().optional(),
      }),
    ),
    crews: z.array(z.object({ name: z.string(), services: z.array(z.string()), by_name: z.boolean(), hours: week })),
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
    repeat: repeat.optional(),
    scope: visits,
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
  reply: timeOff.extend({
    clashes: z.array(appointment),
    skipped: z.array(appointment).describe('Visits of series, which come back if the time is opened again'),
  }),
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

const feedLink = z.object({ url: z.string(), path: z.string().describe('The same link without its origin') });
export type FeedLink = z.infer<typeof feedLink>;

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
