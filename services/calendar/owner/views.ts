import { z } from 'zod';
import { bookingKeys, type Crew } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { addDays, atLocal, DAY_MS, isoWithOffset } from '#libs/time/zone.ts';
import { called, crewOf, serviceOf } from '../bookable-services.ts';
import { BREACH_WORDS, conflictOf } from '../conflicts.ts';
import { windowOf } from '../ledger.ts';
import type { Appointment } from '../sql/appointments.ts';
import { type TimeOff, timeOffDuring } from '../sql/time-off.ts';
import type { Setting } from '../timetable.ts';

/** Reads a `siteTime`. A date alone is the start of that day, or as the end of a range its end. */
export function momentOf(written: string, zone: string, edge: 'start' | 'end' = 'start'): Date {
  if (!/^(?:19|2\d)/.test(written)) throw new Failure('invalid', `${written} is too far off. Check its year.`);
  const [day = '', time] = written.split('T');
  if (!time) return atLocal(edge === 'end' ? addDays(day, 1) : day, 0, zone);
  if (/[Z+-]/.test(time)) return new Date(written);
  return atLocal(day, Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5)), zone);
}

export function rangeOf({ from, until }: { from?: string; until?: string }, zone: string): { from: Date; until: Date } {
  return {
    from: from ? momentOf(from, zone) : new Date('1900-01-01'),
    until: until ? momentOf(until, zone, 'end') : new Date('3000-01-01'),
  };
}

export function crewNamed(site: Site, given: string): Crew {
  const { crews } = receptionOf(site);
  const crew = called(crews, given) ?? crews.find(({ id }) => id === given);
  if (crew) return crew;
  throw new Failure('invalid', `There is no such crew. Choose from: ${crews.map(({ name }) => name).join(', ')}.`);
}

type Customer = Pick<Contact, 'name' | 'phone'>;

function viewOf(
  setting: Setting,
  timeOff: TimeOff[],
  row: Appointment,
  customer: Customer | undefined,
): AppointmentView {
  const { id, status, customer_id, booked_by, address, address_flag, notes, answers, terms, clashes, source } = row;
  const iso = (moment: Date): string => isoWithOffset(moment, setting.zone);
  const [service, window, conflict] = [serviceOf(setting.rules, row), windowOf(row), conflictOf(setting, timeOff, row)];
  return {
    id,
    status,
    service: service?.name ?? row.service,
    crew: crewOf(setting.rules, row)?.name ?? row.crew,
    start_time: iso(row.start_time),
    end_time: iso(row.end_time),
    customer_id,
    customer_name: customer?.name ?? null,
    customer_phone: customer?.phone ?? null,
    address,
    address_flag,
    notes,
    answers,
    clashes,
    source,
    vapi_call_id: row.call_id,
    created_at: iso(row.created_at),
    booked_by,
    window: window ? { start_time: iso(window.start), end_time: iso(window.end) } : null,
    price: service?.price ?? null,
    terms,
    series_id: row.series_id,
    repeat: row.repeat,
    skipped: row.skipped,
    conflict: conflict ? BREACH_WORDS[conflict] : null,
  };
}

/** The time off that those of some appointments that are still to come may fall in. */
export async function timeOffAround({ site, now }: Context, sql: Sql, rows: Appointment[]): Promise<TimeOff[]> {
  const until = rows.reduce((last, { end_time }) => Math.max(last, +end_time), 0);
  return until > +now ? timeOffDuring(sql, site.id, new Date(+now - DAY_MS), new Date(until)) : [];
}

// A site that has lost its reception still shows what was booked.
const NO_RULES = z.object(bookingKeys).parse({});
const shownBy = ({ site, now }: Context): Setting => ({
  rules: site.reception ?? NO_RULES,
  zone: site.timezone,
  now: +now,
});

/** One appointment whose customer is known already, as within a transaction. */
export async function viewFor(
  context: Context,
  sql: Sql,
  row: Appointment,
  customer?: Customer,
): Promise<AppointmentView> {
  return viewOf(shownBy(context), await timeOffAround(context, sql, [row]), row, customer);
}

/** Appointments as the owner sees them, with their customers' names and numbers. */
export async function viewsOf(context: Context, rows: Appointment[], sql = context.sql): Promise<AppointmentView[]> {
  const [contacts, timeOff] = await Promise.all([contactsOf(context, rows), timeOffAround(context, sql, rows)]);
  const setting = shownBy(context);
  return rows.map((row) => viewOf(setting, timeOff, row, contacts.get(row.customer_id)));
}
