import type { Sql } from '#libs/db/sql.ts';
import type { Recurrence } from '#libs/time/repeats.ts';
import type { Day } from '#libs/time/zone.ts';
import type { Appointment } from './appointments.ts';

// Rows are read as JSON, in which a day is text and not a moment in this machine's zone.

export interface Series
  extends Recurrence,
    Pick<Appointment, 'site' | 'id' | 'booked_by' | 'service_id' | 'service' | 'crew_id' | 'crew' | 'source'> {
  customer_id: string;
  minute: number;
  duration: number;
  buffer: number;
  listed_until: Day;
  paused: boolean;
  paused_until: Day | null;
  details: Pick<Appointment, 'address' | 'address_flag' | 'notes' | 'answers' | 'terms' | 'accepted'>;
  created_at: string;
}

const unwrapped = async (rows: Promise<{ row: Series }[]>): Promise<Series[]> => (await rows).map(({ row }) => row);

export async function saveSeries(sql: Sql, series: Series): Promise<void> {
  await sql.run`
    insert into series select * from json_populate_record(null::series, ${JSON.stringify(series)})
    on conflict (id, site) do update
    set (customer_id, booked_by, crew_id, crew, repeat, first_day, last_day, minute, duration, buffer, listed_until, paused,
      paused_until, details) = (excluded.customer_id, excluded.booked_by, excluded.crew_id, excluded.crew, excluded.repeat,
      excluded.first_day, excluded.last_day, excluded.minute, excluded.duration, excluded.buffer, excluded.listed_until,
      excluded.paused, excluded.paused_until, excluded.details)`;
}

export function findSeries(sql: Sql, site: string, ids: string[]): Promise<Series[]> {
  return unwrapped(sql.rows`select to_json(series) as row from series where site = ${site} and id = any(${ids})`);
}

/** Those of some customers, and those that they booked for others. */
export function seriesOf(sql: Sql, site: string, customerIds: string[]): Promise<Series[]> {
  return unwrapped(sql.rows`
    select to_json(series) as row from series
    where site = ${site} and (customer_id = any(${customerIds}) or booked_by = any(${customerIds})) order by id`);
}

export function seriesAfter(
  sql: Sql,
  site: string,
  { after = '', customer_id, limit }: { after?: string; customer_id?: string; limit: number },
): Promise<Series[]> {
  return unwrapped(sql.rows`
    select to_json(series) as row from series
    where site = ${site} and id > ${after} and customer_id = coalesce(${customer_id}, customer_id)
    order by id limit ${limit}`);
}

/** Series that come on one weekday and differ in nothing but their crews, whose ids are given, and their weeks. */
export interface Pattern
  extends Pick<Series, 'service_id' | 'service' | 'first_day' | 'listed_until' | 'minute' | 'duration'> {
  crews: string[];
}

export function patternsFrom(sql: Sql, site: string, day: Day): Promise<Pattern[]> {
  return sql.rows`
    select service_id, service, minute, duration, min(first_day) as first_day, max(listed_until) as listed_until,
      json_agg(crew_id) as crews
    from series where same_site_by_hash(site, ${site}) and (last_day is null or last_day >= ${day})
    group by minute, (first_day - date '2001-01-01') % 7, duration, service_id, service`;
}

/** For each series, its time on the clock and the start of the last visit that was listed by its pattern. */
export function lastListed(sql: Sql, site: string): Promise<{ id: string; minute: number; start_time: Date }[]> {
  return sql.rows`
    select series.id, minute, start_time from series, lateral (
      select start_time from appointments
      where series_id = series.id and site = series.site and on_pattern
      order by start_time desc limit 1
    ) as visit
    where site = ${site}`;
}

/** Those with visits before a day that are not listed yet. */
export function seriesListedShortOf(sql: Sql, site: string, day: Day, limit: number): Promise<Series[]> {
  return unwrapped(sql.rows`
    select to_json(series) as row from series
    where site collate "C" = ${site} and listed_until < ${day} and (last_day is null or last_day > listed_until)
    order by listed_until limit ${limit}`);
}

export async function deleteSeries(sql: Sql, site: string, ids: string[]): Promise<void> {
  await sql.run`delete from series where site = ${site} and id = any(${ids})`;
}
