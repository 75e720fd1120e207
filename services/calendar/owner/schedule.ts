import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { doesService } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type * as api from '#libs/contracts/calendar.ts';
import type { TimeOffView } from '#libs/contracts/calendar.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { type Page, timeAndId, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { common, eachDay } from '#libs/time/days.ts';
import { isoWithOffset, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { bookableDays, bookableSlots, inPieces, type Offer, Picker } from '../offers.ts';
import { judge, type Work } from '../rules.ts';
import { reviewVisits } from '../series.ts';
import { loadSituation, searchFor } from '../situation.ts';
import {
  appointmentsDuring,
  findAppointment,
  findAppointments,
  skippedVisits,
  visitsDuring,
} from '../sql/appointments.ts';
import { deleteTimeOff, insertTimeOff, type TimeOff, timeOffAfter } from '../sql/time-off.ts';
import { hoursOf } from '../timetable.ts';
import { withDiary } from '../upkeep.ts';
import { crewNamed, momentOf, rangeOf, viewsOf } from './views.ts';
import { type Asked, REASONS, workToBook, workToMove } from './work.ts';

// Enough to show the owner that they have calls to make.
const MOST_CLASHES_SHOWN = 200;

export async function rules({ site }: Context): Promise<z.input<typeof api.getBookingRules.reply>> {
  const reception = receptionOf(site);
  const { hours, closed, notice, horizon, services } = reception;
  const names = services.map(({ name }) => name);
  const crews = reception.crews.map((crew) => ({
    name: crew.name,
    services: names.filter((name) => doesService(crew, name)),
    by_name: !!crew.by_name,
    hours: hoursOf(reception, crew),
  }));
  return { timezone: site.timezone, hours, closed, notice, horizon, services, crews };
}

async function workOf({ sql, site }: Context, asked: Asked & { appointment_id?: string }): Promise<Work> {
  if (!asked.appointment_id) return workToBook(site, asked);
  return workToMove(
    site,
    sql,
    existing(await findAppointment(sql, site.id, asked.appointment_id), 'appointment'),
    asked,
  );
}

export async function slots(
  context: Context,
  request: z.output<typeof api.listSlots.request>,
): Promise<z.input<typeof api.listSlots.reply>> {
  const zone = context.site.timezone;
  const work = await workOf(context, request);
  const search = searchFor(context, work);
  const range = rangeOf(request, zone);
  const from = request.after ? new Date(timeAndId(request.after)[0].getTime() + 1) : range.from;
  const asked = { first: localTime(from, zone).day, last: localTime(range.until, zone).day };

  const picker = new Picker(search);
  for (const span of inPieces(common(bookableDays(search), asked), 8)) {
    const inRange = bookableSlots(search, eachDay(span)).filter(({ at }) => +from <= at && at < +range.until);
    if ((await picker.pick(inRange, request.limit + 1, () => true)).length > request.limit) break;
  }
  const { items, next } = toPage(picker.picked, request.limit, ({ at }) => timeCursor(new Date(at), ''));
  const iso = (at: number): string => isoWithOffset(new Date(at), zone);
  const viewOf = ({ at, crews }: Offer): z.input<typeof api.listSlots.reply>['items'][number] => ({
    start_time: iso(at),
    end_time: iso(at + work.service.duration * MINUTE_MS),
    crews: crews.map(({ name }) => name),
  });
  return { items: items.map(viewOf), next };
}

export async function check(
  context: Context,
  request: z.output<typeof api.checkBooking.request>,
): Promise<z.input<typeof api.checkBooking.reply>> {
  const start = +momentOf(request.start_time, context.site.timezone);
  const overriding = await workOf(context, { ...request, override: true });
  const situation = await loadSituation(context, context.sql, overriding, [start]);
  const atAll = judge(situation, overriding, start);
  if ('refusal' in atAll) return { status: 'taken', warning: REASONS.taken, crews: [] };
  const outside = { status: 'outside_rules' as const, crews: atAll.crews.map(({ name }) => name) };
  try {
    const verdict = judge(situation, await workOf(context, request), start);
    if ('refusal' in verdict) return { ...outside, warning: REASONS[verdict.refusal] };
    return { status: 'free', warning: null, crews: verdict.crews.map(({ name }) => name) };
  } catch (error) {
    // All that can be wrong by now is a crew or a repeat that the service does not list.
    if (error instanceof Failure) return { ...outside, warning: error.message };
    throw error;
  }
}

function timeOffView({ timezone: zone, reception }: Site, { crew_id, ...row }: TimeOff): TimeOffView {
  const crew = reception?.crews.find(({ id }) => id === crew_id)?.name ?? row.crew;
  return { ...row, crew, start_time: isoWithOffset(row.start_time, zone), end_time: isoWithOffset(row.end_time, zone) };
}

export async function listTimeOff(
  { sql, site }: Context,
  { limit, after, ...range }: z.output<typeof api.listTimeOff.request>,
): Promise<Page<TimeOffView>> {
  const cursor: [Date, string] = after ? timeAndId(after) : [rangeOf({}, site.timezone).from, ''];
  const rows = await timeOffAfter(sql, site.id, { ...rangeOf(range, site.timezone), after: cursor, limit: limit + 1 });
  const { items, next } = toPage(rows, limit, ({ start_time, id }) => timeCursor(start_time, id));
  return { items: items.map((row) => timeOffView(site, row)), next };
}

export async function addTimeOff(
  context: Context,
  request: z.output<typeof api.addTimeOff.request>,
): Promise<z.input<typeof api.addTimeOff.reply>> {
  const { site } = context;
  const zone = site.timezone;
  const start_time = momentOf(request.start_time, zone);
  const end_time = momentOf(request.end_time ?? localTime(start_time, zone).day, zone, 'end');
  if (end_time <= start_time) throw new Failure('invalid', 'Time off must end after it starts.');
  const crew = request.crew ? crewNamed(site, request.crew) : undefined;
  const whose = { crew_id: crew?.id ?? null, crew: crew?.name ?? null };
  const row = { id: randomUUID(), ...whose, start_time, end_time, reason: request.reason ?? null };
  return withDiary(context, async (ledger) => {
    const { sql } = ledger;
    await insertTimeOff(sql, site.id, row);
    const visits = await visitsDuring(sql, site.id, [{ start: +start_time, end: +end_time }], row.crew_id);
    const skipped = await reviewVisits(ledger, await findAppointments(sql, site.id, visits));
    const range = { from: start_time, until: end_time, crewId: row.crew_id, limit: MOST_CLASHES_SHOWN };
    const booked = (await appointmentsDuring(sql, site.id, range)).filter(({ status }) => status === 'booked');
    const views = await viewsOf(context, [...booked, ...skipped.slice(0, MOST_CLASHES_SHOWN)], sql);
    return { ...timeOffView(site, row), clashes: views.slice(0, booked.length), skipped: views.slice(booked.length) };
  });
}

export function removeTimeOff(context: Context, { id }: { id: string }): Promise<void> {
  const { site, now } = context;
  return withDiary(context, async (ledger) => {
    const { sql } = ledger;
    const { start_time, end_time } = existing(await deleteTimeOff(sql, site.id, id), 'time off');
    const skipped = await findAppointments(sql, site.id, await skippedVisits(sql, site.id, 'time_off', now));
    await reviewVisits(
      ledger,
      skipped.filter((visit) => visit.start_time < end_time && start_time < visit.end_time),
    );
  });
}
