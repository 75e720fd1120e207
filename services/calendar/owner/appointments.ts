import type { z } from 'zod';
import { receptionOf } from '#libs/config/sites.ts';
import type * as api from '#libs/contracts/calendar.ts';
import { type AppointmentView, appointmentStatus } from '#libs/contracts/calendar.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { type Page, timeAndId, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import { localTime } from '#libs/time/zone.ts';
import { checkAddress } from '../area/check.ts';
import { crewOf, pairAnswers, serviceOf } from '../bookable-services.ts';
import { Changes, type Details } from '../changes.ts';
import { breachesOf } from '../conflicts.ts';
import { atAddress } from '../crews.ts';
import { keepAddress } from '../customers.ts';
import { acceptForSeries, amendSeries } from '../series.ts';
import { settingOf } from '../situation.ts';
import {
  type Appointment,
  appointmentsAfter,
  findAppointment,
  lockAppointment,
  visitsFrom,
} from '../sql/appointments.ts';
import { lockDiary } from '../sql/locks.ts';
import { reviewLater } from './review-job.ts';
import { crewNamed, momentOf, rangeOf, timeOffAround, viewFor, viewsOf } from './views.ts';
import { granted, workToBook, workToMove } from './work.ts';

type RequestOf<Api extends { request: z.ZodType }> = z.output<Api['request']>;

export async function show(context: Context, { id }: { id: string }): Promise<AppointmentView> {
  const [view] = await viewsOf(context, [
    existing(await findAppointment(context.sql, context.site.id, id), 'appointment'),
  ]);
  return view as AppointmentView;
}

export async function list(
  context: Context,
  { limit, after, customer_id, series_id, status, order, ...range }: RequestOf<typeof api.listAppointments>,
): Promise<Page<AppointmentView>> {
  const { from, until } = rangeOf(range, context.site.timezone);
  const rows = await appointmentsAfter(context.sql, context.site.id, {
    from,
    until,
    after: after ? timeAndId(after) : [order === 'asc' ? from : until, ''],
    customerId: customer_id,
    seriesId: series_id,
    statuses: status ? [status] : appointmentStatus.options,
    order,
    limit: limit + 1,
  });
  const { items, next } = toPage(rows, limit, ({ start_time, id }) => timeCursor(start_time, id));
  return { items: await viewsOf(context, items), next };
}

/** The owner may send a crew anywhere, so the service area only flags. */
async function flagFor(context: Context, address: string | null | undefined): Promise<string | null> {
  return (address && (await checkAddress(context, address)).flag) || null;
}

export async function book(context: Context, request: RequestOf<typeof api.bookAppointment>): Promise<AppointmentView> {
  const { site } = context;
  const anywhere = workToBook(site, request);
  const { service } = anywhere;
  const start = momentOf(request.start_time, site.timezone);
  if (request.last_day && (!request.repeat || request.last_day < localTime(start, site.timezone).day))
    throw new Failure('invalid', 'A last day needs a repeat, and cannot be before the first visit.');
  const customer = existing(await contactOf(context, request.customer_id), 'customer');
  const onFile = service.needs_address && customer.addresses.length === 1 ? customer.addresses[0] : undefined;
  const address = request.address ?? onFile;
  if (service.needs_address && !address) throw new Failure('invalid', `Give the address for ${service.name}.`);

  const there = atAddress(site, anywhere, service.needs_address ? address : undefined);
  const work = there.crews.length > 0 ? there : anywhere;
  const booking = {
    address_flag: service.needs_address ? await flagFor(context, address) : null,
    customer_id: customer.id,
    address,
    notes: request.notes,
    answers: pairAnswers(service, request.answers),
  };
  const view = await context.transaction(async (transaction) => {
    if (work.series) transaction.include(lockDiary(transaction.sql, site.id));
    const row = granted(await new Changes(context, transaction, 'owner').book(work, +start, booking));
    return viewFor(context, transaction.sql, row, customer);
  });
  if (service.needs_address && request.address) await keepAddress(context, customer.id, request.address);
  return view;
}

/** Reads the customer first, so that a change is never made and then reported as failed. */
export async function change(
  context: Context,
  { id, scope }: { id: string; scope?: 'one' | 'following' },
  make: (changes: Changes, appointment: Appointment) => Promise<Appointment>,
): Promise<AppointmentView> {
  const { customer_name, customer_phone, conflict } = await show(context, { id });
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    if (scope === 'following') transaction.include(lockDiary(sql, context.site.id));
    const appointment = existing(await lockAppointment(sql, context.site.id, id), 'appointment');
    const row = await make(new Changes(context, transaction, 'owner'), appointment);
    if (conflict) reviewLater(transaction);
    return { ...(await viewFor(context, sql, row)), customer_name, customer_phone };
  });
}

export function move(context: Context, request: RequestOf<typeof api.moveAppointment>): Promise<AppointmentView> {
  const { site } = context;
  return change(context, request, async (changes, appointment) => {
    if (appointment.status !== 'booked' && !appointment.skipped)
      throw new Failure('conflict', 'Only a booked appointment can be moved.');
    const own = crewOf(receptionOf(site), appointment);
    // The customer was told who they get, so nobody else takes it unless the owner names them.
    const crew = request.crew ?? (own?.by_name ? own.name : undefined);
    const work = await workToMove(site, changes.sql, appointment, { ...request, crew });
    return granted(await changes.move(appointment, work, +momentOf(request.start_time, site.timezone)));
  });
}

/** Its time stays, so it need not be a slot any more. Only the new crew's own hours can be news to the owner. */
async function handOver(
  changes: Changes,
  row: Appointment,
  request: RequestOf<typeof api.editAppointment>,
): Promise<Appointment> {
  const { site } = changes.context;
  if (row.status !== 'booked') throw new Failure('conflict', 'Only a booked appointment can go to another crew.');
  const work = await workToMove(site, changes.sql, row, request);
  const [crew] = work.crews;
  const breaches = breachesOf(settingOf(changes.context), [], {
    ...row,
    crew_id: crew?.id ?? '',
    crew: crew?.name ?? '',
  });
  if (!request.override && breaches.includes('hours') && !row.accepted.includes('hours')) return granted('hours');
  return granted(await changes.move(row, { ...work, waives: work.waives ?? 'timetable' }, +row.start_time));
}

export async function edit(context: Context, request: RequestOf<typeof api.editAppointment>): Promise<AppointmentView> {
  const { site } = context;
  const { address, notes } = request;
  const crew = request.crew && crewNamed(site, request.crew);
  const details: Details = {
    ...(address !== undefined && { address: address || null, address_flag: await flagFor(context, address) }),
    ...(notes !== undefined && { notes: notes || null }),
  };
  return change(context, request, async (changes, found) => {
    if (!found.customer_id) throw new Failure('conflict', 'Its customer has been erased.');
    const service = serviceOf(receptionOf(site), found);
    if (details.address === null && service?.needs_address)
      throw new Failure('invalid', `${service.name} needs an address.`);
    const row = crew && crew.id !== found.crew_id ? await handOver(changes, found, request) : found;
    if (Object.keys(details).length === 0) return row;
    return request.scope === 'following' && row.series_id
      ? amendSeries(changes, row, details)
      : changes.save(row, details);
  });
}

export function cancel(context: Context, request: RequestOf<typeof api.cancelAppointment>): Promise<AppointmentView> {
  return change(context, request, async (changes, appointment) =>
    request.scope === 'following' ? changes.cancelFollowing(appointment) : changes.cancel(appointment),
  );
}

export function mark(
  context: Context,
  { id, status }: RequestOf<typeof api.markAppointment>,
): Promise<AppointmentView> {
  return change(context, { id }, async (changes, appointment) => {
    if (appointment.status === 'cancelled') throw new Failure('conflict', 'It is cancelled. Book it again instead.');
    const start = appointment.window_start ?? appointment.start_time;
    if (status === 'no_show' && start > context.now)
      throw new Failure('conflict', 'It has not started yet, so it cannot be a no-show. Cancel it instead.');
    return changes.save(appointment, { status });
  });
}

export function keep(context: Context, request: RequestOf<typeof api.keepAppointment>): Promise<AppointmentView> {
  return change(context, request, async (changes, first) => {
    const { sql } = changes;
    const isAll = request.scope === 'following' && first.series_id;
    const rows = isAll ? await visitsFrom(sql, first.site, isAll, first.start_time) : [first];
    const timeOff = await timeOffAround(context, sql, rows);
    const edits = rows.map((was) => {
      const accepted = was.skipped ? [was.skipped] : breachesOf(settingOf(context), timeOff, was);
      return { was, row: { ...was, accepted } };
    });
    const kept = changes.write(edits, { routine: true }).find(({ id }) => id === first.id) ?? first;
    if (isAll) await acceptForSeries(changes, kept);
    return kept;
  });
}
