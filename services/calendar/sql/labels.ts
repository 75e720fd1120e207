import type { Sql } from '#libs/db/sql.ts';

interface Named {
  id: string;
  name: string;
}

/** For each id and label in use, what it should now be. */
export interface Relabelling {
  old_id: string;
  old_name: string;
  id: string;
  name: string;
}

export function labelsInUse(sql: Sql, site: string): Promise<(Named & { kind: 'crew' | 'service' })[]> {
  return sql.rows`
    with used as (
      select crew_id, crew, service_id, service from appointments where site collate "C" = ${site}
      union select crew_id, crew, service_id, service from series where site = ${site}
    )
    select 'crew' as kind, crew_id as id, crew as name from used
    union select 'service', service_id, service from used
    union select 'crew', crew_id, crew from time_off where site = ${site} and crew is not null`;
}

export async function relabelService(
  sql: Sql,
  site: string,
  { old_id, old_name, id, name }: Relabelling,
): Promise<void> {
  await sql.run`
    with of_series as (
      update series set service_id = ${id}, service = ${name}
      where site = ${site} and service_id = ${old_id} and service = ${old_name}
    )
    update appointments set service_id = ${id}, service = ${name}
    where site collate "C" = ${site} and service_id = ${old_id} and service = ${old_name}`;
}

/** A job that joins a crew may meet one that the crew already has. */
export async function relabelCrew(sql: Sql, site: string, { old_id, old_name, id, name }: Relabelling): Promise<void> {
  await sql.run`
    with of_series as (
      update series set crew_id = ${id}, crew = ${name} where site = ${site} and crew_id = ${old_id} and crew = ${old_name}
    ), of_time_off as (
      update time_off set crew_id = ${id}, crew = ${name} where site = ${site} and crew_id = ${old_id} and crew = ${old_name}
    )
    update appointments as job set crew_id = ${id}, crew = ${name},
      clashes = clashes or (crew_id <> ${id} and status <> 'cancelled' and exists (
        select from appointments
        where same_site_by_hash(site, ${site}) and status <> 'cancelled' and crew_id = ${id}
          and tstzrange(start_time, free_at) && tstzrange(job.start_time, job.free_at)))
    where site collate "C" = ${site} and crew_id = ${old_id} and crew = ${old_name}`;
}
