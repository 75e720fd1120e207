import { z } from 'zod';
import type { BookableService } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { REPEATS } from '#libs/time/repeats.ts';
import { appointment, appointmentStatus, scope } from './calendar-api.ts';
import { callAnswered } from './events/crm.ts';
import { customerMerged } from './events/identity.ts';
import { settingsChanged } from './events/settings.ts';
import { defineConsumer } from './facts.ts';
import { flag, instant, period, text } from './fields.ts';
import { defineErase, defineExport, definePreview } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';
import { settings } from './settings.ts';

export * from './calendar-api.ts';

export { makeRequestedChange } from './change-requests.ts';

const slot = z.object({
  slot_id: z.string(),
  start_time: z.string(),
  end_time: z.string(),
  spoken: z.string(),
  staff: z.string().optional(),
});
export type SpokenSlot = z.infer<typeof slot>;
const slots = z.array(slot);

/** With an arrival window, its times are the window's. */
export const spokenAppointment = z.object({
  appointment_id: z.string(),
  service: z.string(),
  start_time: z.string(),
  end_time: z.string().optional(),
  spoken: z.string(),
  for: z.string().optional(),
  staff: z.string().optional(),
  series_id: z.string().optional(),
  repeat: z.enum(REPEATS).optional(),
});
export type SpokenAppointment = z.infer<typeof spokenAppointment>;

/** What `staff` may be besides a name. */
export const SAME_AS_LAST_TIME = 'same as last time';

const slotId = text(200);
const appointmentId = text(100);
const inAnyCase = (value: unknown): unknown =>
  typeof value === 'string' ? value.trim().toLowerCase().replaceAll(' ', '_') : value;
export const visits = z.preprocess(inAnyCase, scope).optional();

const servicesOf = ({ reception }: Site): BookableService[] => reception?.services ?? [];
const repeatsAt = (site: Site): string[] =>
  REPEATS.filter((each) => servicesOf(site).some(({ repeats }) => repeats.includes(each)));
export const scopesAt = (site: Site): Record<string, string[]> => ({
  scope: repeatsAt(site).length > 0 ? scope.options : [],
});
const addressesAt = (site: Site): Record<string, string[]> =>
  servicesOf(site).some(({ needs_address }) => needs_address) ? {} : { address: [] };

export const checkAvailability = defineTool('calendar', 'check_availability', {
  line: 'reception',
  speaks: true,
  summary: 'Offer free times. Never work out dates.',
  args: z.object({
    when: text(200).describe('Their wish in plain English: "Friday after 3", "an hour later", "soonest"'),
    service: text(200).optional(),
    staff: text(200).optional().describe('Only if asked for'),
    repeat: z.preprocess(inAnyCase, z.enum(REPEATS)).optional(),
    address: text(500).optional().describe('Of the work, if said'),
    appointment_id: appointmentId.optional().describe('To move it'),
    scope: visits,
  }),
  choices: (site) => ({
    service: servicesOf(site).length > 1 ? servicesOf(site).map(({ name }) => name) : [],
    staff: (site.reception?.crews ?? []).filter(({ by_name }) => by_name).map(({ name }) => name),
    repeat: repeatsAt(site),
    ...scopesAt(site),
  }),
  result: z.object({ status: z.enum(['available', 'alternatives', 'none', 'out_of_area', 'invalid']), slots }),
});

export const bookEvent = defineTool('calendar', 'book_event', {
  line: 'reception',
  writes: true,
  speaks: true,
  summary: 'Book a slot after their yes. It also adds a new customer.',
  args: z.object({
    slot_id: slotId,
    name: text(200).optional().describe('Full name of whom it is for, unless the known caller'),
    new_person: flag.optional(),
    phone_number: text(200).optional(),
    address: text(500).optional().describe('Unless on file'),
    notes: text(2000).optional(),
    answers: z.array(text(500)).max(20).optional(),
    text_ok: flag.optional(),
  }),
  result: spokenAppointment.partial().extend({
    status: z.enum(['booked', 'taken', 'out_of_area', 'unidentified', 'ambiguous', 'limit', 'invalid']),
    slots: slots.optional(),
  }),
});

export const eventLookup = defineTool('calendar', 'event_lookup', {
  line: 'reception',
  speaks: true,
  summary: 'Tell coming appointments.',
  args: z.object({
    name: text(200).optional().describe("If another's"),
    when: text(200).optional().describe('To find one visit'),
    address: text(500).optional().describe('As they say it, to check it. We never read one out'),
  }),
  choices: addressesAt,
  result: z.object({
    status: z.enum(['found', 'none', 'unidentified', 'ambiguous']),
    appointments: z.array(spokenAppointment.extend({ at_that_address: z.boolean().optional() })).optional(),
  }),
});

const TURNED_BACK = ['not_found', 'unidentified', 'ambiguous', 'requested'] as const;

export const updateEvent = defineTool('calendar', 'update_event', {
  line: 'reception',
  writes: true,
  speaks: true,
  summary: 'Move an appointment to a slot after their yes.',
  args: z.object({
    appointment_id: appointmentId,
    slot_id: slotId.optional(),
    address: text(500).optional().describe('To correct it, whole. Needs no slot_id'),
    scope: visits,
  }),
  choices: (site) => ({ ...scopesAt(site), ...addressesAt(site) }),
  result: spokenAppointment.partial().extend({
    status: z.enum(['rescheduled', 'updated', 'taken', 'out_of_area', ...TURNED_BACK]),
    slots: slots.optional(),
  }),
});

export const deleteEvent = defineTool('calendar', 'delete_event', {
  line: 'reception',
  writes: true,
  speaks: true,
  summary: 'Cancel an appointment after their yes.',
  args: z.object({ appointment_id: appointmentId, scope: visits }),
  choices: scopesAt,
  result: z.object({ status: z.enum(['cancelled', 'terms', ...TURNED_BACK]), for: z.string().optional() }),
});

export const verifyAddress = defineTool('calendar', 'verify_address', {
  line: 'reception',
  speaks: true,
  offered: (site) => !!site.reception?.service_area,
  summary: 'Check whether we serve an address, town or ZIP code. Not needed before book_event, which checks too.',
  args: z.object({ address: text(500).describe('As the caller said it, with the town or ZIP code') }),
  result: z.object({ status: z.enum(['in_area', 'out_of_area', 'ambiguous']) }),
});

export const customerHistory = defineRpc('calendar', 'customer_history', {
  summary: "A customer's last service and coming appointments, for the assistant's notes.",
  callers: ['crm', 'compliance'],
  request: z.object({ customer_id: z.string() }),
  reply: z.object({
    last_service: z.string().nullable(),
    last_staff: z.string().optional(),
    /** `for` is given on those that they booked for others. */
    upcoming: z.array(spokenAppointment),
  }),
});

export const changesOnCall = defineRpc('calendar', 'changes_on_call', {
  summary: 'What each of some calls really did to the calendar, in order.',
  callers: ['crm'],
  request: z.object({ call_id: z.string() }).array(),
  reply: z
    .object({
      changes: z.array(
        z.object({ appointment_id: z.string(), change: z.enum(['booked', 'rescheduled', 'cancelled']) }),
      ),
    })
    .array(),
});

export const appointmentState = defineRpc('calendar', 'appointment_state', {
  summary: 'An appointment as it stands now, so that no stale text goes out.',
  callers: ['outreach'],
  request: z.object({ id: z.string() }),
  reply: z.object({
    appointment: z
      .object({
        customer_id: z.string().nullable(),
        service: z.string(),
        start_time: instant,
        end_time: instant,
        staff: z.string().optional().describe('The crew, where the customer is told who comes'),
        status: appointmentStatus,
        revision: z.number(),
        address: z.string().nullable(),
        notes: z.string().nullable(),
        window: z.object({ start: instant, end: instant }).optional(),
      })
      .nullable(),
  }),
});

export const laterVisits = defineRpc('calendar', 'later_visits', {
  summary: "The listed visits that follow one in its series, as they were promised, for the customer's own calendar.",
  callers: ['outreach'],
  request: z.object({ id: z.string() }),
  reply: z.object({
    visits: z.array(
      z.object({
        id: z.string(),
        start: instant,
        end: instant,
        status: appointmentStatus,
        revision: z.number(),
        address: z.string().nullable(),
      }),
    ),
  }),
});

export const countBookings = defineRpc('calendar', 'count_bookings', {
  summary: 'How many bookings were made in a period.',
  callers: ['outreach'],
  request: period,
  reply: z.object({ bookings: z.number() }),
});

export const attachMessage = defineRpc('calendar', 'attach_message', {
  summary: "Add a caller's message to the notes of their appointment, if it is clear which. It is safe to repeat.",
  callers: ['crm'],
  request: z.object({
    appointment_id: z.string().optional(),
    customer_ids: z.array(z.string()),
    message: z.string(),
    scope: scope.optional(),
  }),
  reply: z.object({ appointment_id: z.string().nullable() }),
});

export const listStranded = defineRpc('calendar', 'list_stranded', {
  summary: 'The first coming bookings that fit the settings in force and would not fit these.',
  callers: ['gateway'],
  timeoutMs: 10_000,
  request: z.object({ settings }),
  reply: z.object({ items: z.array(appointment.extend({ reason: z.string() })) }),
});

export const settingsFeed = defineConsumer('calendar', 'settings', [settingsChanged], { concurrency: 1 });
export const answeredFeed = defineConsumer('calendar', 'google-refresh', [callAnswered], { unhurried: true });
export const mergeFeed = defineConsumer('calendar', 'merges', [customerMerged]);

export const erasePerson = defineErase('calendar');
export const exportPerson = defineExport('calendar');
export const previewErasure = definePreview('calendar');
