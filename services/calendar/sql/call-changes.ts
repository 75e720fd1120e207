import type { Sql } from '#libs/db/sql.ts';

export interface CallChange {
  appointment_id: string;
  change: 'booked' | 'rescheduled' | 'cancelled';
}

export async function addCallChange(sql: Sql, site: string, callId: string, made: CallChange): Promise<void> {
  await sql.run`
    insert into call_changes (site, call_id, appointment_id, change)
    values (${site}, ${callId}, ${made.appointment_id}, ${made.change})`;
}

export function callChanges(sql: Sql, site: string, callId: string): Promise<CallChange[]> {
  return sql.rows`select appointment_id, change from call_changes where site = ${site} and call_id = ${callId} order by seq`;
}

export async function deleteCallChanges(sql: Sql, site: string, callIds: string[]): Promise<void> {
  await sql.run`delete from call_changes where site = ${site} and call_id = any(${callIds})`;
}
