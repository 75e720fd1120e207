import type { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type * as api from '#libs/contracts/calendar.ts';
import { type AppointmentView, appointmentStatus } from '#libs/contracts/calendar.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { type Page, timeAndId, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import { checkAddress } from '../area/check.ts';
import { chooseService, movingJob, newJob, pairAnswers } from '../bookable-services.ts';
import { Changes } from '../changes.ts';
import { keepAddress } from '../customers.ts';
import type { Job, Refusal } from '../rules.ts';
import { type Appointment, appointmentsAfter, findAppointment, lockAppointment } from '../sql/appointments.ts';
import { crewNamed, momentOf, rangeOf, viewOf, viewsOf } from './views.ts';

type RequestOf<Api extends { request: z.ZodType }> = z.output<Api['request']>;

const REASONS: Record<Refusal, string> = {
  too_soon: "That time has passed, or is sooner than the site's notice allows.",
  too_far: "That time is beyond the site's horizon.",
  not_a_slot: 'No slot for this service starts then. Slots start at opening time and then every step, on open days.',
  taken: 'That time is not free.',
};

function granted(outcome: Appointment | Refusal): Appointment {
  if (typeof outcome === 'string') throw new Failure('conflict', REASONS[outcome]);
  return outcome;
}

/** The job, for one crew only if the owner named one. */
export function forCrew(site: Site, job: Job, given: string | undefined): Job {
  if (!given) return job;
  const crew = crewNamed(site, given);
  if (!job.crews.includes(crew)) throw new Failure('invalid', `${crew} does not do ${job.service}.`);
  return { ...job, crews: [crew] };
}

export async function show(context: Context, { id }: { id: string }): Promise<AppointmentView> {
  const [view] = await viewsOf(context, [
    existing(await findAppointment(context.sql, context.site.id, id), 'appointment'),
  ]);
  return view as AppointmentView;
}

export async function list(
  context: Context,
  { limit, after, customer_id, status, order, ...range }: RequestOf<typeof api.listAppointments>,
): Promise<Page<AppointmentView>> {
  const { from, until } = rangeOf(range, context.site.timezone);
  const rows = await appointmentsAfter(context.sql, context.site.id, {
    from,
    until,
    after: after ? timeAndId(after) : [order === 'asc' ? from : until, ''],
    customerId: customer_id,
    statuses: status ? [status] : appointmentStatus.options,
    order,
    limit: limit + 1,
  });
  const { items, next } = toPage(rows, limit, ({ start_time, id }) => timeCursor(start_time, id));
  return { items: await viewsOf(context, items), next };
}

export async function book(context: Context, request: RequestOf<typeof api.bookAppointment>): Promise<AppointmentView> {
  const { site } = context;
  const service = chooseService(receptionOf(site), request.service);
  const job = forCrew(site, newJob(receptionOf(site), service), request.crew);
  const start = momentOf(request.start_time, site.timezone).getTime();
  const customer = existing(await contactOf(context, request.customer_id), 'customer');
  const onFile = service.needs_address && customer.addresses.length === 1 ? customer.addresses[0] : undefined;
  const address = request.address ?? onFile;
  if (service.needs_address && !address) throw new Failure('invalid', `Give the address for ${service.name}.`);

  // The owner may send a crew anywhere, so the service area only flags.
  const area = service.needs_address && address ? await checkAddress(context, address) : undefined;
  const details = {
    address_flag: area?.flag,
    customer_id: customer.id,
    address,
    notes: request.notes,
    answers: pairAnswers(service, request.answers),
  };
  const row = await context.transaction(async (transaction) =>
    granted(await new Changes(context, transaction, 'owner').book(job, start, details)),
  );
  if (service.needs_address && request.address) await keepAddress(context, customer.id, request.address);
  return viewOf(row, customer, site.timezone);
}

/** Reads the customer first, so that a change is never made and then reported as failed. */
async function change(
  context: Context,
  id: string,
  make: (changes: Changes, appointment: Appointment) => Promise<Appointment>,
): Promise<AppointmentView> {
  const { customer_name, customer_phone } = await show(context, { id });
  const row = await context.transaction(async (transaction) => {
    const appointment = existing(await lockAppointment(transaction.sql, context.site.id, id), 'appointment');
    return make(new Changes(context, transaction, 'owner'), appointment);
  });
  return { ...viewOf(row, undefined, context.site.timezone), customer_name, customer_phone };
}

export function move(context: Context, request: RequestOf<typeof api.moveAppointment>): Promise<AppointmentView> {
  const { site } = context;
  return change(context, request.id, async (changes, appointment) => {
    if (appointment.status !== 'booked') throw new Failure('conflict', 'Only a booked appointment can be moved.');
    const job = forCrew(site, movingJob(receptionOf(site), appointment), request.crew);
    return granted(await changes.move(appointment, job, momentOf(request.start_time, site.timezone).getTime()));
  });
}

export function cancel(context: Context, { id }: { id: string }): Promise<AppointmentView> {
  return change(context, id, async (changes, appointment) => changes.cancel(appointment));
}

export function mark(
  context: Context,
  { id, status }: RequestOf<typeof api.markAppointment>,
): Promise<AppointmentView> {
  return change(context, id, async (changes, appointment) => {
    if (appointment.status === 'cancelled') throw new Failure('conflict', 'It is cancelled. Book it again instead.');
    return changes.mark(appointment, status);
  });
}
