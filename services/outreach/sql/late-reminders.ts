import type { Sql } from '#libs/db/sql.ts';

interface LateReminder {
  appointment_id: string;
  start_time: Date;
  call_id?: string | null;
  customer_id: string | null;
}

export async function addLateReminder(sql: Sql, site: string, reminder: LateReminder): Promise<void> {
  const { appointment_id, start_time, call_id, customer_id } = reminder;
  await sql.run`
    insert into late_reminders (site, appointment_id, start_time, call_id, customer_id)
    values (${site}, ${appointment_id}, ${start_time}, ${call_id}, ${customer_id}) on conflict do nothing`;
}

export function hasRemindersAfter(sql: Sql, site: string, now: Date): Promise<boolean> {
  return sql.exists`select from late_reminders where site = ${site} and start_time > ${now} limit 1`;
}

export function takeRemindersAfter(sql: Sql, site: string, now: Date): Promise<LateReminder[]> {
  return sql.rows`delete from late_reminders where site = ${site} and start_time > ${now} returning *`;
}
