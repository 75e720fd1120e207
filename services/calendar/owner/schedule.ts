import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { doesService } from '#libs/config/sections/booking.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type * as api from '#libs/contracts/calendar.ts';
import type { TimeOffView } from '#libs/contracts/calendar.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { type Page, timeAndId, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { common, eachDay } from '#libs/time/days.ts';
import { isoWithOffset, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { chooseService, movingJob, newJob } from '../bookable-services.ts';
import { bookableDays, inPieces, slotsOn } from '../offers.ts';
import { judge } from '../rules.ts';
import { searchFor } from '../situation.ts';
import { appointmentsDuring, findAppointment } from '../sql/appointments.ts';
import { deleteTimeOff, insertTimeOff, type TimeOff, timeOffAfter } from '../sql/time-off.ts';
import { forCrew } from './appointments.ts';
import { crewNamed, momentOf, rangeOf, viewsOf } from './views.ts';

// Enough to show the owner that they have calls to make.
const MOST_CLASHES_SHOWN = 200;

export async function rules({ site }: Context): Promise<z.input<typeof api.getBookingRules.reply>> {
  const { hours, closed, notice, horizon, services, crews } = receptionOf(site);
  const names = services.map(({ name }) => name);
  const described = crews.map((crew) => ({
    name: crew.name,
    services: names.filter((name) => doesService(crew, name)),
  }));
  return { timezone: site.timezone, hours, closed, notice, horizon, services, crews: described };
}

export async function slots(
  context: Context,
  request: z.output<typeof api.listSlots.request>,
): Promise<z.input<typeof api.listSlots.reply>> {
  const { sql, site } = context;
  const zone = site.timezone;
  const wanted = request.appointment_id
    ? movingJob(receptionOf(site), existing(await findAppointment(sql, site.id, request.appointment_id), 'appointment'))
    : newJob(receptionOf(site), chooseService(receptionOf(site), request.service));
  const job = forCrew(site, wanted, request.crew);
  const search = searchFor(context, job);
  const range = rangeOf(request, zone);
  const from = request.after ? new Date(timeAndId(request.after)[0].getTime() + 1) : range.from;
  const asked = { first: localTime(from, zone).day, last: localTime(range.until, zone).day };

  const free: { at: number; crews: string[] }[] = [];
  for (const span of inPieces(common(bookableDays(search), asked), 8)) {
    const starts = slotsOn(search, eachDay(span))
      .map(({ at }) => at)
      .filter((at) => from.getTime() <= at && at < range.until.getTime());
    if (starts[0] === undefined) continue;
    const situation = await search.load(starts[0], starts.at(-1) ?? starts[0]);
    for (const at of starts) {
      const verdict = free.length <= request.limit && judge(situation, job, at);
      if (verdict && 'crews' in verdict) free.push({ at, crews: verdict.crews });
    }
    if (free.length > request.limit) break;
  }
  const { items, next } = toPage(free, request.limit, ({ at }) => timeCursor(new Date(at), ''));
  const iso = (at: number): string => isoWithOffset(new Date(at), zone);
  const length = job.duration * MINUTE_MS;
  return { items: items.map(({ at, crews }) => ({ start_time: iso(at), end_time: iso(at + length), crews })), next };
}

function timeOffView(row: TimeOff, zone: string): TimeOffView {
  return { ...row, start_time: isoWithOffset(row.start_time, zone), end_time: isoWithOffset(row.end_time, zone) };
}

export async function listTimeOff(
  { sql, site }: Context,
  { limit, after, ...range }: z.output<typeof api.listTimeOff.request>,
): Promise<Page<TimeOffView>> {
  const cursor: [Date, string] = after ? timeAndId(after) : [rangeOf({}, site.timezone).from, ''];
  const rows = await timeOffAfter(sql, site.id, { ...rangeOf(range, site.timezone), after: cursor, limit: limit + 1 });
  const { items, next } = toPage(rows, limit, ({ start_time, id }) => timeCursor(start_time, id));
  return { items: items.map((row) => timeOffView(row, site.timezone)), next };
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
  const crew = request.crew ? crewNamed(site, request.crew) : null;
  const row = { id: randomUUID(), crew, start_time, end_time, reason: request.reason ?? null };
  return context.transaction(async ({ sql }) => {
    await insertTimeOff(sql, site.id, row);
    const during = await appointmentsDuring(sql, site.id, {
      from: start_time,
      until: end_time,
      crew,
      limit: MOST_CLASHES_SHOWN,
    });
    const clashes = await viewsOf(
      context,
      during.filter(({ status }) => status === 'booked'),
    );
    return { ...timeOffView(row, zone), clashes };
  });
}

export async function removeTimeOff(context: Context, { id }: { id: string }): Promise<void> {
  const removed = await context.transaction(({ sql }) => deleteTimeOff(sql, context.site.id, id));
  if (!removed) throw new Failure('not_found', 'There is no such time off.');
}
