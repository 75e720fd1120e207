import type { Sql } from '#libs/db/sql.ts';
import type { Appointment } from './appointments.ts';

/** Appointments with a name in their notes or imported title. One visit stands for those of its series with its words. */
export function appointmentsNaming(
  sql: Sql,
  site: string,
  name: string,
  listed: string[],
): Promise<(Appointment & { parts: ('title' | 'notes')[] })[]> {
  const pattern = `%${name.replace(/[\\%_]/g, '\\$&')}%`;
  // The site is left out of the first step, so that it can only go by the index of words.
  return sql.rows`
    with found as materialized (
      select * from appointments where lower(service || ' ' || coalesce(notes, '')) like lower(${pattern}))
    select distinct on (coalesce(series_id, id), service, notes) * from found,
      array_remove(array[
        case when service_id <> all(${listed}) and strpos(lower(service), lower(${name})) > 0 then 'title' end,
        case when strpos(lower(notes), lower(${name})) > 0 then 'notes' end], null) as parts
    where site = ${site} and cardinality(parts) > 0
    order by coalesce(series_id, id), service, notes, start_time`;
}

/** Some appointments, and the other visits of their series that have the same title or notes. */
export function withSameWords(sql: Sql, site: string, ids: string[], part: 'title' | 'notes'): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments where site = ${site} and id = any(${ids})
    union select visit.* from appointments as named join appointments as visit using (site, series_id)
    where site = ${site} and named.id = any(${ids})
      and case when ${part} = 'title' then visit.service = named.service else visit.notes = named.notes end`;
}

/** Clears what a series would copy to its later visits, where that is the words of one of these visits. */
export async function blankSeries(sql: Sql, site: string, titled: string[], noted: string[]): Promise<void> {
  await sql.run`
    update series set service = 'Appointment', service_id = 'Appointment' from appointments as visit
    where series.site = ${site} and visit.site = ${site} and visit.id = any(${titled}) and series.id = series_id`;
  await sql.run`
    update series set details = details || '{"notes": null}' from appointments as visit
    where series.site = ${site} and visit.site = ${site} and visit.id = any(${noted}) and series.id = series_id
      and details->>'notes' = notes`;
}

/** An imported job's title stands as its service when the site lists none of that name, and may name the person. */
export async function blankTitles(
  sql: Sql,
  site: string,
  { customerIds, ids, listed }: { customerIds: string[]; ids: string[]; listed: string[] },
): Promise<void> {
  await sql.run`
    update appointments set service = 'Appointment', service_id = 'Appointment'
    where site = ${site}
      and (id = any(${ids}) or customer_id = any(${customerIds}) and source = 'import' and service_id <> all(${listed}))`;
}
