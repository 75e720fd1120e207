import type { Sql } from '#libs/db/sql.ts';

export interface TimeOff {
  id: string;
  crew_id: string | null;
  crew: string | null;
  start_time: Date;
  end_time: Date;
  reason: string | null;
}

export async function insertTimeOff(sql: Sql, site: string, row: TimeOff): Promise<void> {
  await sql.run`
    insert into time_off (site, id, crew_id, crew, start_time, end_time, reason)
    values (${site}, ${row.id}, ${row.crew_id}, ${row.crew}, ${row.start_time}, ${row.end_time}, ${row.reason})`;
}

export function timeOffAfter(
  sql: Sql,
  site: string,
  { from, until, after, limit }: { from: Date; until: Date; after: [Date, string]; limit: number },
): Promise<TimeOff[]> {
  return sql.rows`
    select id, crew_id, crew, start_time, end_time, reason from time_off
    where site = ${site} and end_time > ${from} and start_time < ${until} and (start_time, id) > (${after[0]}, ${after[1]})
    order by start_time, id limit ${limit}`;
}

export function timeOffDuring(sql: Sql, site: string, from: Date, until: Date): Promise<TimeOff[]> {
  return sql.rows`
    select id, crew_id, crew, start_time, end_time, reason from time_off
    where site = ${site} and end_time > ${from} and start_time < ${until}`;
}

export function deleteTimeOff(sql: Sql, site: string, id: string): Promise<TimeOff | undefined> {
  return sql.first`delete from time_off where site = ${site} and id = ${id} returning *`;
}
