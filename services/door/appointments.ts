import { doorOf } from '#libs/config/sites.ts';
import type { appointmentFeed } from '#libs/contracts/door.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf, isErased } from '#libs/service/people.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { hasCompanyName } from './rules/company.ts';
import { termsOf } from './rules/new-pass.ts';
import type { PassTerms } from './rules/pass.ts';
import {
  type Appointment,
  deleteEndedAppointments,
  findAppointments,
  findTheirPasses,
  saveAppointments,
} from './sql/appointments.ts';
import { deletePasses, insertPasses } from './sql/passes.ts';

/** A customer who is known by a first name alone, or by a company's name, gets no pass. */
function passFor({ site, now }: Context, appointment: Appointment, customer: Contact | undefined): PassTerms[] {
  const { appointment_passes, appointment_early } = doorOf(site);
  if (!appointment_passes || appointment.cancelled || !customer || hasCompanyName(customer)) return [];
  try {
    const valid_from = new Date(appointment.start_time.getTime() - appointment_early * MINUTE_MS);
    const times = { valid_from, valid_until: appointment.end_time, lapses: false };
    return [
      {
        ...termsOf({ kind: 'name', value: customer.name }, now, site.timezone),
        ...times,
        appointment_id: appointment.id,
        customer_id: appointment.customer_id,
      },
    ];
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}

function identityOf({ appointment_id, value, valid_from, valid_until }: PassTerms): string {
  return JSON.stringify([appointment_id, value, valid_from, valid_until]);
}

/** Makes the passes agree with the appointments. One that is right is left alone, so it stays revoked if it was. */
async function align(context: Context, which: { id?: string; before?: Date }): Promise<void> {
  const site = context.site.id;
  await context.transaction(async ({ sql }) => {
    const appointments = await readUnderLock(sql.lock(`appointments/${site}`), () =>
      findAppointments(sql, site, which),
    );
    const standing = appointments.filter(({ cancelled }) => !cancelled);
    const contacts = await contactsOf(context, doorOf(context.site).appointment_passes ? standing : []);
    const wanted = appointments.flatMap((each) => passFor(context, each, contacts.get(each.customer_id)));
    const stored = await findTheirPasses(
      sql,
      site,
      appointments.map(({ id }) => id),
    );
    const [isWanted, isStored] = [new Set(wanted.map(identityOf)), new Set(stored.map(identityOf))];
    const stale = stored.filter((pass) => !isWanted.has(identityOf(pass))).map(({ id }) => id);
    const missing = wanted.filter((pass) => !isStored.has(identityOf(pass)));
    if (stale.length > 0) await deletePasses(sql, site, stale);
    if (missing.length > 0) await insertPasses(sql, site, missing);
  });
}

/** Appointments are noted while the setting is off too, so that turning it on covers those already booked. */
export async function takeAppointment(
  context: Context,
  fact: FactOf<(typeof appointmentFeed.types)[number]>,
): Promise<void> {
  const { id, customer_id, type, data } = fact;
  if (!context.site.door || !customer_id || (await isErased(context, { customer_id }))) return;
  const { revision, start_time, end_time } = data;
  const cancelled = type === 'appointment.cancelled';
  await saveAppointments(context.sql, context.site.id, [
    { id, customer_id, revision, start_time, end_time, cancelled },
  ]);
  // With the setting off, a new appointment has no pass to make or to mend.
  if (context.site.door.appointment_passes || type !== 'appointment.booked') await align(context, { id });
}

/** Their passes are made by the next `alignComingAppointments`. */
export async function takeBooked(
  context: Context,
  { appointments }: { appointments: Omit<Appointment, 'cancelled'>[] },
): Promise<void> {
  const contacts = await contactsOf(context, appointments);
  const unerased = appointments.filter(({ customer_id }) => contacts.has(customer_id));
  await saveAppointments(
    context.sql,
    context.site.id,
    unerased.map((each) => ({ ...each, cancelled: false })),
  );
}

/** Catches what no fact tells: a change of the settings, or of a customer's name. */
export async function alignComingAppointments(context: Context): Promise<void> {
  const now = context.now.getTime();
  await deleteEndedAppointments(context.sql, context.site.id, new Date(now - DAY_MS));
  await align(context, { before: new Date(now + 2 * DAY_MS) });
}
