import type { z } from 'zod';
import type { Erasure } from '#libs/contracts/compliance.ts';
import type { Doubtful, doubtful, Person } from '#libs/contracts/person.ts';
import type { Sql } from '#libs/db/sql.ts';

export type Counts = Record<string, number>;

export interface ErasureRow
  extends Omit<Erasure, 'counts' | 'waiting_for' | 'left' | 'stays' | 'consent_log_retained'> {
  seq: number;
  left_records: z.input<typeof doubtful>[] | null;
  person: Person | null;
  confirmed: Record<string, Counts>;
  not_before: Date | null;
}

export function insertErasure(
  sql: Sql,
  site: string,
  person: Person,
  requestedBy: string | undefined,
  now: Date,
): Promise<ErasureRow> {
  return sql.one`
    insert into erasures (site, status, customer_id, person, left_records, requested_by, requested_at)
    values (${site}, 'running', ${person.customer_id}, ${JSON.stringify(person)}, null, ${requestedBy}, ${now})
    returning *`;
}

/** What a customer's last erasure left, if they have had one. */
export async function lastLeft(sql: Sql, site: string, customerId: string): Promise<ErasureRow['left_records']> {
  const row = await sql.first<ErasureRow>`
    select left_records from erasures where customer_id = ${customerId} and site = ${site} order by seq desc limit 1`;
  return row?.left_records ?? null;
}

/** The calls from erased people's own numbers that were left, because they may have been someone else's. */
export async function leftCalls(sql: Sql, site: string): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>`
    select distinct record.id from erasures, jsonb_to_recordset(left_records) as record (kind text, id text, link text)
    where site = ${site} and kind = 'call' and link in ('their_number', 'shared_number')`;
  return rows.map(({ id }) => id);
}

export async function saveLeft(sql: Sql, site: string, id: string, left: Doubtful[]): Promise<void> {
  await sql.run`update erasures set left_records = ${JSON.stringify(left)} where site = ${site} and id = ${id}`;
}

export function findErasure(sql: Sql, site: string, id: string): Promise<ErasureRow | undefined> {
  return sql.first`select * from erasures where site = ${site} and id = ${id}`;
}

/** An unfinished erasure of the same person. A number or a name may be someone new once the services have confirmed. */
export function findRunning(sql: Sql, site: string, person: Person): Promise<ErasureRow | undefined> {
  return sql.first`
    select * from erasures
    where site = ${site} and status = 'running'
      and (customer_id = ${person.customer_id}
        or not confirmed ? 'identity' and ${person.customer_id}::text is null
          and (person->'phones' ?| ${person.phones} or person->>'visitor_name' = ${person.visitor_name}))`;
}

export function erasuresBefore(sql: Sql, site: string, seq: number, limit: number): Promise<ErasureRow[]> {
  return sql.rows`select * from erasures where site = ${site} and seq < ${seq} order by seq desc limit ${limit}`;
}

export async function savePerson(sql: Sql, site: string, id: string, person: Person, notBefore?: Date): Promise<void> {
  await sql.run`
    update erasures set person = ${JSON.stringify(person)}, not_before = ${notBefore}
    where site = ${site} and id = ${id} and status = 'running'`;
}

export async function confirmStep(sql: Sql, site: string, id: string, step: string, counts: Counts): Promise<void> {
  await sql.run`
    update erasures set confirmed = ${JSON.stringify({ [step]: counts })}::jsonb || confirmed
    where site = ${site} and id = ${id}`;
}

export async function finishErasure(
  sql: Sql,
  site: string,
  { id, status, left_at_vapi, finished_at }: Pick<Erasure, 'id' | 'status' | 'left_at_vapi' | 'finished_at'>,
): Promise<void> {
  await sql.run`
    update erasures set status = ${status}, person = null, left_at_vapi = ${left_at_vapi}, finished_at = ${finished_at}
    where site = ${site} and id = ${id}`;
}
