import { z } from 'zod';
import { appointmentStatus } from './calendar-api.ts';
import { callAnswered } from './events/crm.ts';
import { customerMerged } from './events/identity.ts';
import { defineConsumer } from './facts.ts';
import { flag, instant, nothing, period, text } from './fields.ts';
import { defineErase, defineExport } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export * from './calendar-api.ts';

const slots = z.array(
  z.object({ slot_id: z.string(), start_time: z.string(), end_time: z.string(), spoken: z.string() }),
);
const spokenAppointment = z.object({
  appointment_id: z.string(),
  service: z.string(),
  start_time: z.string(),
  spoken: z.string(),
});
const slotId = text(200).describe('From check_availability');
const appointmentId = text(100).describe('From the caller notes, event_lookup or book_event');

export const checkAvailability = defineTool('calendar', 'check_availability', {
  line: 'reception',
  summary: 'Find free times. Never work out dates yourself.',
  args: z.object({
    when: text(200).describe('Their wish in plain English: Friday after 3 pm; an hour later'),
    service: text(200).optional(),
    appointment_id: appointmentId.optional().describe('Only when moving that appointment'),
  }),
  result: z.object({ status: z.enum(['available', 'alternatives', 'none']), slots }),
});

export const bookEvent = defineTool('calendar', 'book_event', {
  line: 'reception',
  writes: true,
  summary: 'Book a slot, after the caller has said yes to its spoken date.',
  args: z.object({
    slot_id: slotId,
    address: text(500).optional().describe('Where the work is. Leave out to use the address on file'),
    notes: text(2000).optional(),
    answers: z
      .array(text(500))
      .max(20)
      .optional()
      .describe('Only if check_availability gave questions: one answer each, in order'),
    text_ok: flag.optional().describe('Whether the caller agreed to texts, if you asked'),
  }),
  result: spokenAppointment
    .partial()
    .extend({ status: z.enum(['booked', 'taken', 'out_of_area', 'unidentified']), slots: slots.optional() }),
});

export const eventLookup = defineTool('calendar', 'event_lookup', {
  line: 'reception',
  summary: "List the caller's coming appointments.",
  args: nothing,
  result: z.object({
    status: z.enum(['found', 'none', 'unidentified']),
    appointments: z.array(spokenAppointment).optional(),
  }),
});

export const updateEvent = defineTool('calendar', 'update_event', {
  line: 'reception',
  writes: true,
  summary: 'Move an appointment to a slot, after the caller has said yes.',
  args: z.object({ appointment_id: appointmentId, slot_id: slotId }),
  result: spokenAppointment
    .partial()
    .extend({ status: z.enum(['rescheduled', 'taken', 'not_found', 'unidentified']), slots: slots.optional() }),
});

export const deleteEvent = defineTool('calendar', 'delete_event', {
  line: 'reception',
  writes: true,
  summary: 'Cancel an appointment, after the caller has said yes.',
  args: z.object({ appointment_id: appointmentId }),
  result: z.object({ status: z.enum(['cancelled', 'not_found', 'unidentified']) }),
});

export const verifyAddress = defineTool('calendar', 'verify_address', {
  line: 'reception',
  offered: (site) => !!site.reception?.service_area,
  summary: 'Check whether we serve an address, town or ZIP code. Not needed before book_event, which checks too.',
  args: z.object({ address: text(500).describe('As the caller said it, with the town or ZIP code') }),
  result: z.object({ status: z.enum(['in_area', 'out_of_area', 'ambiguous']) }),
});

export const customerHistory = defineRpc('calendar', 'customer_history', {
  summary: "A customer's last service and coming appointments, for the assistant's notes.",
  callers: ['crm'],
  request: z.object({ customer_id: z.string() }),
  reply: z.object({ last_service: z.string().nullable(), upcoming: z.array(spokenAppointment) }),
});

export const changesOnCall = defineRpc('calendar', 'changes_on_call', {
  summary: 'What a call really did to the calendar, in order.',
  callers: ['crm'],
  request: z.object({ call_id: z.string() }),
  reply: z.object({
    changes: z.array(z.object({ appointment_id: z.string(), change: z.enum(['booked', 'rescheduled', 'cancelled']) })),
  }),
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
        status: appointmentStatus,
        revision: z.number(),
        window: z.object({ start: instant, end: instant }).optional(),
      })
      .nullable(),
  }),
});

export const countBookings = defineRpc('calendar', 'count_bookings', {
  summary: 'How many bookings were made in a period.',
  callers: ['outreach'],
  request: period,
  reply: z.object({ bookings: z.number() }),
});

export const answeredFeed = defineConsumer('calendar', 'google-refresh', [callAnswered]);
export const mergeFeed = defineConsumer('calendar', 'merges', [customerMerged]);

export const erasePerson = defineErase('calendar');
export const exportPerson = defineExport('calendar');
