import type { ChangeKind } from '#libs/contracts/calendar.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Appointment, Source } from './appointments.ts';

/** Enough of an appointment to show a change and to take it back. */
export interface Before extends Pick<Appointment, 'status' | 'crew' | 'crew_id' | 'address' | 'notes' | 'repeat'> {
  start_time: string;
  /** For a series that was ended: the visits that went, and the end that it had. */
  ended?: { visits: string[]; last_day: string | null };
}

/** Whom a caller's change counts against. */
export interface Counted {
  reach: string | null;
  anonymous: boolean;
}

export interface HistoryEntry extends Counted {
  appointment_id: string;
  change: ChangeKind;
  scope: 'one' | 'following';
  source: Source;
  actor: string | null;
  call_id: string | null;
  at: Date;
  before: Before | null;
  revision: number | null;
}

export async function addToHistory(sql: Sql, site: string, entry: HistoryEntry): Promise<void> {
  await sql.run`
    insert into history (site, appointment_id, change, scope, source, actor, call_id, at, before, revision, reach, anonymous)
    values (${site}, ${entry.appointment_id}, ${entry.change}, ${entry.scope}, ${entry.source}, ${entry.actor},
      ${entry.call_id}, ${entry.at}, ${entry.before && JSON.stringify(entry.before)}, ${entry.revision}, ${entry.reach},
      ${entry.anonymous})`;
}

/** Newest first. */
export function historyOf(sql: Sql, site: string, appointmentIds: string[]): Promise<HistoryEntry[]> {
  return sql.rows`
    select appointment_id, change, scope, source, actor, call_id, at, before, revision from history
    where site = ${site} and appointment_id = any(${appointmentIds}) order by seq desc`;
}

export interface CallChange {
  appointment_id: string;
  change: Exclude<ChangeKind, 'edited'>;
}

/** A row for each call, in order. */
export function callChanges(sql: Sql, site: string, callIds: string[]): Promise<{ changes: CallChange[] }[]> {
  return sql.rows`
    select (
      select coalesce(json_agg(json_build_object('appointment_id', appointment_id, 'change', change) order by seq), '[]')
      from history where site = ${site} and call_id = asked.id and change <> 'edited') as changes
    from unnest(${callIds}::text[]) with ordinality as asked (id, place) order by place`;
}

export interface Tally {
  bookings_a_call: number;
  bookings_a_day: number;
  unidentified_an_hour: number;
  changes_a_day: number;
}

/** What a caller has done lately. A booking counts even if it was cancelled since. */
export function tallyOf(sql: Sql, site: string, callId: string, caller: Counted, now: Date): Promise<Tally> {
  return sql.one`
    select
      (select count(*) from history where site = ${site} and call_id = ${callId} and change = 'booked') as bookings_a_call,
      (select count(*) from history
        where ${caller.anonymous} and site = ${site} and anonymous and at > ${now}::timestamptz - interval '1 hour'
          and change = 'booked') as unidentified_an_hour,
      count(*) filter (where change = 'booked') as bookings_a_day,
      count(*) filter (where change in ('rescheduled', 'cancelled')) as changes_a_day
    from history where reach = ${caller.reach} and site = ${site} and at > ${now}::timestamptz - interval '24 hours'`;
}

export async function forgetReach(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`update history set reach = null where reach is not null and site = ${site} and at < ${before}`;
}

export async function forgetNotes(sql: Sql, site: string, appointmentIds: string[]): Promise<void> {
  await sql.run`
    update history set before = before || '{"notes": null}' where site = ${site} and appointment_id = any(${appointmentIds})`;
}

/** Removes the history of a person's appointments, and their trace on other people's. */
export async function eraseHistory(
  sql: Sql,
  site: string,
  theirs: { appointmentIds: string[]; callIds: string[]; phones: string[] },
): Promise<void> {
  await sql.run`delete from history where site = ${site} and appointment_id = any(${theirs.appointmentIds})`;
  await sql.run`update history set call_id = null, reach = null where site = ${site} and call_id = any(${theirs.callIds})`;
  await sql.run`update history set reach = null where site = ${site} and reach = any(${theirs.phones})`;
}
