import type { Sql } from '#libs/db/sql.ts';

export interface Link {
  event_id: string;
  calendar_id: string;
  appointment_id: string;
  adopted: boolean;
  revision: number | null;
  start_time: Date;
  end_time: Date;
  sent_start: Date | null;
  sent_end: Date | null;
  text_hash: string | null;
  removed: boolean;
  saved_at: Date;
}

export type NewLink = Omit<Link, 'sent_start' | 'sent_end' | 'text_hash' | 'removed' | 'saved_at'> & Partial<Link>;

export function findLink(sql: Sql, site: string, appointmentId: string): Promise<Link | undefined> {
  return sql.first`
    select * from google_links where site = ${site} and appointment_id = ${appointmentId} and not removed`;
}

export function isLinked(sql: Sql, site: string, eventId: string): Promise<boolean> {
  return sql.exists`select from google_links where site = ${site} and event_id = ${eventId}`;
}

/** The links of some events, and all that end after a time. */
export function linksFor(sql: Sql, site: string, events: { id: string }[], after: Date): Promise<Link[]> {
  return sql.rows`
    select * from google_links where site = ${site} and end_time > ${after}
    union
    select * from google_links where site = ${site} and event_id = any(${events.map(({ id }) => id)})`;
}

export async function saveLink(sql: Sql, site: string, link: NewLink): Promise<void> {
  const row = { removed: false, ...link, site, saved_at: new Date() };
  await sql.run`
    insert into google_links select * from json_populate_record(null::google_links, ${JSON.stringify(row)})
    on conflict (site, event_id) do update
    set calendar_id = excluded.calendar_id, revision = excluded.revision, start_time = excluded.start_time,
        end_time = excluded.end_time, sent_start = excluded.sent_start, sent_end = excluded.sent_end,
        text_hash = excluded.text_hash, removed = excluded.removed, saved_at = excluded.saved_at,
        appointment_id = excluded.appointment_id, adopted = excluded.adopted`;
}

export async function pruneLinks(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from google_links where site = ${site} and removed and saved_at < ${before}`;
}
