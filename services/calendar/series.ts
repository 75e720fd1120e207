// Standing visits. Whatever writes here needs the whole diary locked, with `lockDiary`, as its transaction's first step.

import { type SkipReason, skipReason } from '#libs/contracts/calendar.ts';
import { existing } from '#libs/contracts/failure.ts';
import type { Sql } from '#libs/db/sql.ts';
import { earliest, latest } from '#libs/time/days.ts';
import { beginningOn, type Recurrence, type Repeat, recurringDays } from '#libs/time/repeats.ts';
import { addDays, atLocal, DAY_MINUTES, DAY_MS, type Day, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { crewOf, repeating, serviceOf, unlistedService } from './bookable-services.ts';
import { placementOf } from './claim.ts';
import { breachesOf } from './conflicts.ts';
import { type Edit, type Ledger, type News, newId } from './ledger.ts';
import type { Work } from './rules.ts';
import { settingOf } from './situation.ts';
import { type Appointment, leavePattern, takenVisits, visitsFrom } from './sql/appointments.ts';
import { findSeries, type Series, saveSeries } from './sql/series.ts';
import { type TimeOff, timeOffDuring } from './sql/time-off.ts';
import { type Setting, todayIn } from './timetable.ts';

const LISTED_DAYS = 190;
// Visits are listed a little further than they must be, so that a series is not written to every day.
const SPARE_DAYS = 14;
// A customer hears of a skipped visit only if they would soon be waiting for it.
const TOLD_WITHIN_MS = 7 * DAY_MS;

/** The day up to which visits must be listed: over six months ahead, and past the horizon. */
export function listedDay(setting: Setting): Day {
  return addDays(todayIn(setting), Math.max(LISTED_DAYS, Math.ceil(setting.rules.horizon / DAY_MINUTES) + 2));
}

export async function seriesWithId(sql: Sql, site: string, id: string | null): Promise<Series> {
  return existing((await findSeries(sql, site, [id ?? '']))[0], 'series');
}

const visitsAfter = (series: Series, day: Day): number => recurringDays(series, { first: addDays(day, 1) }).length;

/** The work of moving a visit and all that follow it. An appointment that is in no series has none. */
export async function withFollowing(
  sql: Sql,
  zone: string,
  visit: Appointment,
  work: Work,
  repeat?: Repeat,
): Promise<Work> {
  if (!visit.series_id) return work;
  const series = await seriesWithId(sql, visit.site, visit.series_id);
  const moving = { id: visit.id, start: +visit.start_time, series_id: series.id };
  const { day } = localTime(visit.start_time, zone);
  // A move keeps the number of visits, which matters to the rules if the end is in sight.
  const keepsCount =
    series.last_day && series.last_day <= series.listed_until && (repeat ?? series.repeat) === series.repeat;
  const end = keepsCount ? { last_day: null, visits: 1 + visitsAfter(series, day) } : { last_day: series.last_day };
  return repeating({ ...work, moving }, repeat ?? series.repeat, end, series.repeat);
}

function patternOf(
  first: Appointment,
  zone: string,
): Pick<Series, 'crew_id' | 'crew' | 'first_day' | 'minute' | 'duration' | 'buffer' | 'details'> {
  const { crew_id, crew, start_time, end_time, free_at, address, address_flag, notes, answers, terms } = first;
  const { day, minute } = localTime(start_time, zone);
  // That the owner booked one visit on a holiday says nothing about the next holiday.
  const accepted = first.accepted.filter((breach) => !skipReason.safeParse(breach).success);
  const [duration, buffer] = [Math.round((+end_time - +start_time) / MINUTE_MS), (+free_at - +end_time) / MINUTE_MS];
  const details = { address, address_flag, notes, answers, terms, accepted };
  return { crew_id, crew, first_day: day, minute, duration, buffer, details };
}

/** The visits of a series after a day, as far as they are to be listed. None is in the past. */
function draftVisits(ledger: Ledger, series: Series, after: Day): Appointment[] {
  const setting = settingOf(ledger.context);
  const { id, repeat, customer_id, booked_by, source, duration, buffer } = series;
  const listed = serviceOf(setting.rules, series) ?? unlistedService(series.service, series.service_id);
  const crew = crewOf(setting.rules, series) ?? { id: series.crew_id, name: series.crew };
  const shared = { ...series.details, customer_id, booked_by, source, service_id: listed.id, service: listed.name };
  const inSeries = { series_id: id, repeat, on_pattern: true, created_at: new Date(series.created_at) };
  return recurringDays(series, { first: latest(addDays(after, 1), todayIn(setting)), last: series.listed_until })
    .map((day) => +atLocal(day, series.minute, setting.zone))
    .filter((start) => start > setting.now)
    .map((start) => placementOf(setting, { ...listed, duration, buffer }, crew, start))
    .map((placement) => ledger.draft({ ...shared, ...inSeries, ...placement }));
}

function reasonToSkip(
  setting: Setting,
  timeOff: TimeOff[],
  series: Series,
  visit: Appointment,
): SkipReason | undefined {
  const { day } = localTime(visit.start_time, setting.zone);
  if (series.paused && day <= (series.paused_until ?? day)) return 'paused';
  // A visit that someone has moved by hand is flagged instead, like any other job.
  const breaches = visit.on_pattern || visit.skipped ? breachesOf(setting, timeOff, visit) : [];
  const isKept = (breach: SkipReason): boolean => !visit.skipped && visit.accepted.includes(breach);
  return (['closed', 'time_off'] as const).find((breach) => breaches.includes(breach) && !isKept(breach));
}

/** Each visit as it should stand: booked, or skipped with its reason. `leaving` are appointments that make way. */
async function settled(
  ledger: Ledger,
  all: Series[],
  visits: Appointment[],
  leaving: string[] = [],
): Promise<Appointment[]> {
  if (visits.length === 0) return [];
  const { sql, context } = ledger;
  const setting = settingOf(context);
  const from = visits.reduce((first, { start_time }) => Math.min(first, +start_time), Infinity);
  const until = visits.reduce((last, { end_time }) => Math.max(last, +end_time), 0);
  const [timeOff, taken] = await Promise.all([
    timeOffDuring(sql, context.site.id, new Date(from), new Date(until)),
    takenVisits(sql, context.site.id, visits, leaving),
  ]);
  const byId = new Map(all.map((series) => [series.id, series]));
  // Two skipped visits may have one place, and only the first can come back to it.
  const back = new Map<string, Appointment[]>();
  return visits.map((visit) => {
    const meets = (other: Appointment): boolean => other.start_time < visit.free_at && visit.start_time < other.free_at;
    const isTaken =
      !visit.clashes && (taken.has(visit.id) || (!!visit.skipped && !!back.get(visit.crew_id)?.some(meets)));
    const reason = reasonToSkip(setting, timeOff, byId.get(visit.series_id ?? '') as Series, visit);
    const skipped = reason ?? (isTaken ? 'taken' : null);
    if (visit.skipped && !skipped) back.set(visit.crew_id, [...(back.get(visit.crew_id) ?? []), visit]);
    const accepted =
      visit.skipped === skipped ? visit.accepted : visit.accepted.filter((each) => each !== visit.skipped);
    return {
      ...visit,
      accepted,
      skipped,
      status: skipped ? 'cancelled' : 'booked',
      clashes: visit.clashes && !skipped,
    };
  });
}

export interface SeriesPlan {
  series: Series;
  later: Appointment[];
}

/** The series that a visit would begin, and its later visits. Nothing is written. */
export async function planSeries(
  ledger: Ledger,
  first: Appointment,
  wanted: NonNullable<Work['series']>,
): Promise<SeriesPlan> {
  const setting = settingOf(ledger.context);
  const { site, booked_by, service_id, service, source } = first;
  const pattern = patternOf(first, setting.zone);
  const series: Series = {
    ...{ ...pattern, site, booked_by, service_id, service, source },
    ...beginningOn(pattern.first_day, wanted),
    id: newId(),
    customer_id: first.customer_id as string,
    listed_until: latest(addDays(listedDay(setting), SPARE_DAYS), pattern.first_day),
    paused: false,
    paused_until: null,
    created_at: ledger.context.now.toISOString(),
  };
  return { series, later: await settled(ledger, [series], draftVisits(ledger, series, series.first_day)) };
}

/**
 * Makes a series of a visit that is placed but not yet written, and gives its visits. The first may be in the past, as
 * in an import. It stands as it is: later ones that meet a closed day, time off or other work are skipped.
 */
export async function startSeries(
  ledger: Ledger,
  first: Appointment,
  recurrence: NonNullable<Work['series']>,
  news: News = {},
): Promise<Appointment[]> {
  return writeSeries(ledger, first, await planSeries(ledger, first, recurrence), news);
}

export function writeSeries(
  ledger: Ledger,
  first: Appointment,
  { series, later }: SeriesPlan,
  news: News,
): Appointment[] {
  ledger.transaction.include(saveSeries(ledger.sql, series));
  const visits = [{ ...first, series_id: series.id, repeat: series.repeat, on_pattern: true }, ...later];
  return ledger.write(
    visits.map((row) => ({ row })),
    { ...news, following: true },
  );
}

/** Lists the visits that have come within reach. */
export async function extendSeries(ledger: Ledger, old: Series): Promise<void> {
  const series = { ...old, listed_until: addDays(listedDay(settingOf(ledger.context)), SPARE_DAYS) };
  ledger.transaction.include(saveSeries(ledger.sql, series));
  const visits = await settled(ledger, [series], draftVisits(ledger, series, old.listed_until));
  ledger.write(
    visits.map((row) => ({ row })),
    { quiet: true, routine: true },
  );
}

const isOpen = ({ status, skipped }: Appointment): boolean => status === 'booked' || !!skipped;
const CALLED_OFF = { status: 'cancelled', skipped: null, clashes: false } as const;

/** The visits after one, in order, and their series. */
async function following({ sql, context }: Ledger, visit: Appointment): Promise<[Series, Appointment[]]> {
  const [series, visits] = await Promise.all([
    seriesWithId(sql, context.site.id, visit.series_id),
    visitsFrom(sql, context.site.id, visit.series_id ?? '', visit.start_time),
  ]);
  return [series, visits.filter(({ id }) => id !== visit.id)];
}

/** The last day with which a moved series has so many visits. It is the one that it had, if that will do. */
function lastDayFor(moved: Recurrence, visits: number): Day | null {
  const span = { first: moved.first_day };
  if (recurringDays(moved, span).length === visits) return moved.last_day;
  return recurringDays({ ...moved, last_day: null }, span, visits).at(-1) ?? moved.last_day;
}

/** Starts a series afresh from a visit's new place. The visits that follow keep their ids, and any cancellation. */
export async function moveSeries(
  ledger: Ledger,
  visit: Appointment,
  fields: Partial<Appointment>,
  repeat: Repeat,
  amended?: Partial<Series['details']>,
): Promise<Appointment> {
  const setting = settingOf(ledger.context);
  const [old, later] = await following(ledger, visit);
  const first = { ...visit, ...fields, ...amended, repeat, on_pattern: true };
  const { details, ...pattern } = patternOf(first, setting.zone);
  const series: Series = {
    ...{ ...old, ...pattern, repeat },
    details: { ...old.details, ...amended, accepted: details.accepted },
    last_day: old.last_day && latest(old.last_day, pattern.first_day),
    listed_until: latest(addDays(listedDay(setting), SPARE_DAYS), pattern.first_day),
  };
  // A visit that was cancelled alone keeps its turn. Those that an earlier move had no place for have none.
  const olds = later.filter((each) => isOpen(each) || (repeat === old.repeat && each.on_pattern));
  if (old.last_day && repeat === old.repeat) {
    // Visits that went when the series was ended have no turn.
    const { last_day } = old;
    const turns = olds.filter((each) => isOpen(each) || localTime(each.start_time, setting.zone).day <= last_day);
    series.last_day = lastDayFor(series, 1 + turns.length + visitsAfter(old, old.listed_until));
  }
  ledger.transaction.include(saveSeries(ledger.sql, series));
  ledger.transaction.include(leavePattern(ledger.sql, visit.site, series.id));

  const leaving = [visit, ...olds].map(({ id }) => id);
  const drafts = await settled(ledger, [series], draftVisits(ledger, series, series.first_day), leaving);
  const edits = drafts.map((draft, at): Edit => {
    const was = olds[at];
    if (!was) return { row: draft };
    const { id, address, address_flag, notes, answers, terms, call_id } = was;
    return {
      was,
      row: {
        ...draft,
        id,
        address,
        address_flag,
        notes,
        answers,
        terms,
        call_id,
        ...amended,
        ...(!isOpen(was) && CALLED_OFF),
      },
    };
  });
  const spare = olds.slice(drafts.length).map((was) => ({ was, row: { ...was, ...CALLED_OFF, on_pattern: false } }));
  return ledger.write([{ was: visit, row: first }, ...edits, ...spare], { following: true })[0] as Appointment;
}

/** Cancels a visit and all that follow, and frees their times for good. */
export async function endSeries(
  ledger: Ledger,
  visit: Appointment,
  details?: Partial<Appointment>,
): Promise<Appointment> {
  const [series, later] = await following(ledger, visit);
  const eve = addDays(localTime(visit.start_time, ledger.context.site.timezone).day, -1);
  const last_day = earliest(eve, series.last_day ?? eve);
  // The change is told by the first visit that was going to take place.
  const going = [visit, ...later].filter(isOpen).sort((a, b) => Number(!!a.skipped) - Number(!!b.skipped));
  ledger.transaction.include(saveSeries(ledger.sql, { ...series, last_day }));
  const edits = going.map((was) => ({ was, row: { ...was, ...CALLED_OFF, ...(was === visit && details) } }));
  const ended = { visits: going.map(({ id }) => id), last_day: series.last_day };
  return ledger.write(edits, { following: true, ended }).find(({ id }) => id === visit.id) ?? visit;
}

/** Takes back `endSeries`, from a first visit whose time has been claimed again. */
export async function reopenSeries(
  ledger: Ledger,
  visit: Appointment,
  ended: NonNullable<News['ended']>,
): Promise<Appointment> {
  const [old, later] = await following(ledger, visit);
  const series = { ...old, last_day: ended.last_day };
  ledger.transaction.include(saveSeries(ledger.sql, series));
  const gone = later.filter(({ id, status }) => ended.visits.includes(id) && status === 'cancelled');
  const edits = (await settled(ledger, [series], gone)).map((row, at) => ({ was: gone[at], row }));
  const first = { was: visit, row: { ...visit, status: 'booked' as const } };
  return ledger.write([first, ...edits], { following: true })[0] as Appointment;
}

/** Changes the details of a visit, of all that follow, and of those yet to be listed. */
export async function amendSeries(
  ledger: Ledger,
  visit: Appointment,
  details: Partial<Series['details']>,
): Promise<Appointment> {
  const [series, later] = await following(ledger, visit);
  ledger.transaction.include(saveSeries(ledger.sql, { ...series, details: { ...series.details, ...details } }));
  const edits = [visit, ...later.filter(isOpen)].map((was) => ({ was, row: { ...was, ...details } }));
  return ledger.write(edits, { following: true })[0] as Appointment;
}

/** Rewrites the notes of a visit, of all that follow, and of those yet to be listed, each from its own. */
export async function annotateSeries(
  ledger: Ledger,
  visit: Appointment,
  noted: (notes: string | null) => string | null,
): Promise<void> {
  const [series, later] = await following(ledger, visit);
  const details = { ...series.details, notes: noted(series.details.notes) };
  ledger.transaction.include(saveSeries(ledger.sql, { ...series, details }));
  const edits = [visit, ...later.filter(isOpen)].map((was) => ({ was, row: { ...was, notes: noted(was.notes) } }));
  ledger.write(edits, { routine: true });
}

/** Has the visits that are yet to be listed break the same rules as this one, without a flag. */
export async function acceptForSeries({ sql, context }: Ledger, visit: Appointment): Promise<void> {
  const series = await seriesWithId(sql, context.site.id, visit.series_id);
  const { accepted } = patternOf(visit, context.site.timezone).details;
  await saveSeries(sql, { ...series, details: { ...series.details, accepted } });
}

/** Skips the visits that can no longer take place, and brings back those that can. Gives those that changed. */
export async function reviewVisits(ledger: Ledger, given: Appointment[]): Promise<Appointment[]> {
  const { site, now } = ledger.context;
  const visits = given.filter((visit) => visit.series_id && isOpen(visit) && visit.start_time > now);
  const all = await findSeries(ledger.sql, site.id, [...new Set(visits.map(({ series_id }) => series_id as string))]);
  const edits = (await settled(ledger, all, visits))
    .map((row, at) => ({ was: visits[at] as Appointment, row }))
    .filter(({ was, row }) => was.skipped !== row.skipped);
  const isSoon = ({ row }: Edit): boolean => +row.start_time - +now < TOLD_WITHIN_MS;
  const later = edits.filter((edit) => !isSoon(edit));
  return [
    ...ledger.write(edits.filter(isSoon), { routine: true, apart: true }),
    ...ledger.write(later, { routine: true, quiet: true }),
  ];
}
