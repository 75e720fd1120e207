import type { Sql } from '#libs/db/sql.ts';
import type { Day } from '#libs/time/zone.ts';
import type { Busy, Moving, Standing } from '../rules.ts';
import type { Span } from '../timetable.ts';

// `offset 0` makes the planner search the index once for each item of a list.

export const asRanges = (spans: Span[]): string[] =>
  spans.map(({ start, end }) => `[${new Date(start).toISOString()},${new Date(end).toISOString()})`);

/** Either a busy time, or a series whose visits are not listed as far as was asked. */
type BusyRow = (Busy & { unlisted: null }) | { unlisted: Standing & { listed_until: Day } };

export interface Sought {
  /** Where all work is wanted. */
  spans: Span[];
  /** Where the visits that keep to their series' pattern are not. */
  besideSeries: Span[];
  /** From the first of all these to the last, and the day on which that ends. */
  whole: Span;
  lastDay: Day;
}

/**
 * Appointments with their buffers, and time off, that touch some spans. Crews that are busy alike share a row. What is
 * being moved is left out.
 */
export function busyDuring(sql: Sql, site: string, sought: Sought, moving?: Moving): Promise<BusyRow[]> {
  const { spans, besideSeries, whole, lastDay } = sought;
  return sql.rows`
    select json_agg(crew_id) as crews, date_part('epoch', start_time) * 1000 as start,
      date_part('epoch', free_at) * 1000 as end, null as kind, null::json as unlisted
    from (
      select jobs.* from unnest(${asRanges(spans)}::tstzrange[]) as span, lateral (
        select crew_id, start_time, free_at from appointments
        where same_site_by_hash(site, ${site}) and status <> 'cancelled' and tstzrange(start_time, free_at) && span
          and id <> ${moving?.id ?? ''}
          and (series_id = ${moving?.series_id} and start_time >= ${new Date(moving?.start ?? 0)}) is not true
        offset 0
      ) as jobs
      union all
      select jobs.* from unnest(${asRanges(besideSeries)}::tstzrange[]) as span, lateral (
        select crew_id, start_time, free_at from appointments
        where same_site_by_hash(site, ${site}) and status <> 'cancelled' and tstzrange(start_time, free_at) && span
          and not on_pattern
        offset 0
      ) as jobs
    ) as jobs
    group by start_time, free_at
    union all
    select json_build_array(crew_id), date_part('epoch', start_time) * 1000, date_part('epoch', end_time) * 1000,
      'time_off', null
    from time_off where site = ${site} and end_time > ${new Date(whole.start)} and start_time < ${new Date(whole.end)}
    union all
    select null, null, null, null, json_build_object('crews', json_agg(crew_id), 'repeat', repeat, 'first_day', first_day,
      'last_day', last_day, 'minute', minute, 'length', duration + buffer, 'listed_until', listed_until)
    from series
    where site collate "C" = ${site} and listed_until < ${lastDay} and (last_day is null or last_day > listed_until)
      and id <> ${moving?.series_id ?? ''}
    group by repeat, first_day, last_day, minute, duration + buffer, listed_until`;
}

/**
 * The series that take up some minutes of the week, from a day on. Those that repeat in step share a row, for which
 * each first day is brought forward by twelve weeks at a time: every repeat by weeks divides that.
 */
export function standingDuring(sql: Sql, site: string, minutes: Span[], from: Day, exceptId = ''): Promise<Standing[]> {
  return sql.rows`
    select json_agg(crew_id) as crews, repeat, first_day::text, last_day::text, minute, length
    from unnest(${minutes.map(({ start, end }) => `[${start},${end})`)}::int4range[]) as wanted, lateral (
      select crew_id, repeat, last_day, minute, duration + buffer as length,
        first_day + case when repeat = 'monthly' then 0 else greatest(${from}::date - first_day, 0) / 84 * 84 end as first_day
      from series
      where same_site_by_hash(site, ${site}) and minutes_of_week(first_day, minute, duration + buffer) && wanted
        and (last_day is null or last_day >= ${from}) and id <> ${exceptId}
      offset 0
    ) as found
    group by repeat, first_day, last_day, minute, length`;
}
