import { memoize } from '#libs/cache/memoize.ts';
import type { BookingRules } from '#libs/config/sections/booking.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { latest } from '#libs/time/days.ts';
import { recurringDays } from '#libs/time/repeats.ts';
import { addDays, atLocal, DAY_MINUTES, DAY_MS, type Day, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import type { Search } from './offers.ts';
import { outsideCalendar } from './outside-calendar.ts';
import { type Busy, laterVisits, type Situation, type Standing, spanOf, type Work } from './rules.ts';
import { busyDuring, type Sought, standingDuring } from './sql/busy.ts';
import { joined, type Setting, type Span } from './timetable.ts';

const WEEK_MINUTES = 7 * DAY_MINUTES;
// A visit and its buffer are over within this.
const LONGEST_DAYS = 2;

export function settingOf({ site, now }: Pick<Context, 'site' | 'now'>): Setting {
  return { rules: receptionOf(site), zone: site.timezone, now: now.getTime() };
}

/** Until rows are relabelled, a crew that has just been given an id still has work under its name. */
const newIds = memoize(
  (rules: BookingRules) =>
    new Map(
      rules.crews.filter(({ name }) => !rules.crews.some(({ id }) => id === name)).map(({ id, name }) => [name, id]),
    ),
);

function withIds<Held extends Busy | Standing>(held: Held[], ids: Map<string, string>): Held[] {
  return ids.size === 0
    ? held
    : held.map((each) => ({ ...each, crews: each.crews.map((id) => ids.get(id ?? '') ?? id) }));
}

function unlistedVisits(series: Standing & { listed_until: Day }, first: Day, last: Day, zone: string): Busy[] {
  return recurringDays(series, { first: latest(first, addDays(series.listed_until, 1)), last }).map((day) => {
    const start = +atLocal(day, series.minute, zone);
    return { crews: series.crews, start, end: start + series.length * MINUTE_MS };
  });
}

/** The minutes of the week that work would take up. Sunday night's are also found at the other end of the week. */
function minutesOfWeek({ service }: Work, starts: number[], zone: string): Span[] {
  const spans = starts.flatMap((at) => {
    const { weekday, minute } = localTime(new Date(at), zone);
    return [-1, 0, 1].map((weeks) => {
      const start = weeks * WEEK_MINUTES + weekday * DAY_MINUTES + minute;
      return { start, end: start + service.duration + service.buffer };
    });
  });
  return joined(spans.filter(({ start, end }) => end > 0 && start < WEEK_MINUTES + 2 * DAY_MINUTES));
}

async function busyOutside(context: Context, sql: Sql, work: Work, { start, end }: Span): Promise<Busy[]> {
  const asked = { crews: work.crews.map(({ id }) => id), buffer: work.service.buffer };
  try {
    return await outsideCalendar.busy(context, sql, asked, new Date(start), new Date(end));
  } catch (error) {
    // An owner who overrides the rules can see their other calendar for themselves.
    if (work.waives === 'time_off' && error instanceof Failure) return [];
    throw error;
  }
}

/** Around a change of the clocks, two visits can meet although their times on the clock do not. */
function followsClockChange({ end }: Span, zone: string): boolean {
  return localTime(new Date(end - 2 * LONGEST_DAYS * DAY_MS), zone).minute !== localTime(new Date(end), zone).minute;
}

/**
 * Where to read the diary. A new series is compared with the patterns of the others, so at its later visits there is no
 * need to read theirs one by one, and they are most of a large diary.
 */
function soughtFor(setting: Setting, work: Work, starts: number[]): Sought {
  const { zone } = setting;
  const spans = starts.map((at) => spanOf(work, at));
  const besideSeries: Span[] = [];
  for (const at of starts.flatMap((start) => laterVisits(setting, work, start))) {
    const span = spanOf(work, at);
    (work.moving || followsClockChange(span, zone) ? spans : besideSeries).push(span);
  }
  const all = joined([...spans, ...besideSeries]);
  const whole = { start: all[0]?.start ?? 0, end: all.at(-1)?.end ?? 0 };
  const lastDay = localTime(new Date(whole.end), zone).day;
  return { spans: joined(spans), besideSeries: joined(besideSeries), whole, lastDay };
}

/** Reads what the rules need in order to judge these starts, and no more. */
export async function loadSituation(context: Context, sql: Sql, work: Work, starts: number[]): Promise<Situation> {
  const setting = settingOf(context);
  const { zone, rules } = setting;
  const site = context.site.id;
  const sought = soughtFor(setting, work, starts);
  const first = addDays(localTime(new Date(sought.whole.start), zone).day, -LONGEST_DAYS);
  const [rows, standing, outside] = await Promise.all([
    busyDuring(sql, site, sought, work.moving),
    work.series ? standingDuring(sql, site, minutesOfWeek(work, starts, zone), first, work.moving?.series_id) : [],
    busyOutside(context, sql, work, sought.whole),
  ]);
  const busy = rows.flatMap((row) => (row.unlisted ? unlistedVisits(row.unlisted, first, sought.lastDay, zone) : row));
  const ids = newIds(rules);
  return { ...setting, busy: withIds(busy, ids).concat(outside), standing: withIds(standing, ids) };
}

export function searchFor(context: Context, work: Work): Search {
  return { ...settingOf(context), work, load: (judged, starts) => loadSituation(context, context.sql, judged, starts) };
}
