import type { Sql } from '#libs/db/sql.ts';
import type { Appointment } from './appointments.ts';

/** Appointments with a name in their title or notes. */
export function appointmentsNaming(sql: Sql, site: string, name: string): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments
    where site collate "C" = ${site} and strpos(lower(concat(service, ' ', notes)), lower(${name})) > 0
    order by start_time desc`;
}

/** An imported job's title stands as its service when the site lists none of that name, and may name the person. */
export async function blankTitles(
  sql: Sql,
  site: string,
  { customerIds, ids, listed }: { customerIds: string[]; ids: string[]; listed: string[] },
): Promise<void> {
  await sql.run`
    update appointments set service = 'Appointment', service_id = 'Appointment'
    where site = ${site} and (customer_id = any(${customerIds}) or id = any(${ids}))
      and source = 'import' and service_id <> all(${listed})`;
}
