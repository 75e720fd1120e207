import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { addDays, atLocal, isoWithOffset } from '#libs/time/zone.ts';
import type { Appointment } from '../sql/appointments.ts';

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

export function crewNamed(site: Site, given: string): string {
  const names = receptionOf(site).crews.map(({ name }) => name);
  const name = names.find((each) => each.toLowerCase() === given.toLowerCase());
  if (!name) throw new Failure('invalid', `There is no such crew. Choose from: ${names.join(', ')}.`);
  return name;
}

export function viewOf(row: Appointment, contact: Contact | undefined, zone: string): AppointmentView {
  const { id, status, service, crew, customer_id, address, address_flag, notes, answers, clashes, source } = row;
  return {
    id,
    status,
    service,
    crew,
    start_time: isoWithOffset(row.start_time, zone),
    end_time: isoWithOffset(row.end_time, zone),
    customer_id,
    customer_name: contact?.name ?? null,
    customer_phone: contact?.phone ?? null,
    address,
    address_flag,
    notes,
    answers,
    clashes,
    source,
    vapi_call_id: row.call_id,
    created_at: isoWithOffset(row.created_at, zone),
  };
}

/** Appointments as the owner sees them, with their customers' names and numbers. */
export async function viewsOf(context: Context, rows: Appointment[]): Promise<AppointmentView[]> {
  const contacts = await contactsOf(context, rows);
  return rows.map((row) => viewOf(row, contacts.get(row.customer_id), context.site.timezone));
}
