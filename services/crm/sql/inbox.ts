import type { InboxItem } from '#libs/contracts/crm.ts';
import { customerIdsOf, type Person } from '#libs/contracts/person.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Closing } from './callbacks.ts';

/** The kinds that this table holds. */
export const OWN_KINDS = ['message', 'text', 'lead'] as const;

export interface NewEntry extends Pick<InboxItem, 'id' | 'customer_id' | 'created_at'> {
  kind: (typeof OWN_KINDS)[number];
  call_id: string | null;
  name?: string | null;
  phone?: string | null;
  text?: string | null;
  appointment_id?: string | null;
  note?: string | null;
}

export type Entry = Required<NewEntry> & Pick<InboxItem, 'closed_at' | 'closed_by'>;

/** A place in a list that runs newest first. */
export interface Place {
  at: Date;
  id: string;
}

/** Gives those that were not there already. */
export async function addEntries(sql: Sql, site: string, entries: NewEntry[]): Promise<NewEntry[]> {
  const added = await sql.rows<{ id: string }>`
    insert into inbox (site, id, kind, call_id, customer_id, name, phone, text, appointment_id, note, created_at)
    select ${site}, id, kind, call_id, customer_id, name, phone, text, appointment_id, note, created_at
    from json_populate_recordset(null::inbox, ${JSON.stringify(entries)})
    on conflict do nothing returning id`;
  return entries.filter((entry) => added.some(({ id }) => id === entry.id));
}

/** False if it was there already. */
export async function addEntry(sql: Sql, site: string, entry: NewEntry): Promise<boolean> {
  return (await addEntries(sql, site, [entry])).length > 0;
}

export function entriesOfCalls(sql: Sql, site: string, callIds: string[]): Promise<Entry[]> {
  return sql.rows<Entry>`select * from inbox where site = ${site} and call_id = any(${callIds}) order by created_at`;
}

export interface Listing {
  isOpen: boolean;
  customerId: string | undefined;
  before: Place | undefined;
  limit: number;
}

/** Each kind is read in its index's order, so a rare kind costs no more than a common one. */
export function newestEntries(sql: Sql, site: string, kinds: readonly string[], listing: Listing): Promise<Entry[]> {
  const { isOpen, customerId, before, limit } = listing;
  if (customerId) {
    return sql.rows<Entry>`
      with theirs as materialized (select * from inbox where site = ${site} and customer_id = ${customerId})
      select * from theirs
      where kind = any(${kinds}) and (closed_at is null) = ${isOpen}
        and (created_at, id) < (${before?.at ?? 'infinity'}, ${before?.id ?? ''})
      order by created_at desc, id desc limit ${limit}`;
  }
  return sql.rows<Entry>`
    select newest.* from unnest(${kinds}::text[]) as wanted(kind), lateral (
      select * from inbox
      where site = ${site} and kind = wanted.kind and (closed_at is null) = ${isOpen}
        and (created_at, id) < (${before?.at ?? 'infinity'}, ${before?.id ?? ''})
      order by created_at desc, id desc limit ${limit}) newest`;
}

/** Closing it again keeps who closed it first, and adds to the note. */
export function closeEntry(sql: Sql, site: string, id: string, { at, by, note }: Closing): Promise<Entry | undefined> {
  return sql.first<Entry>`
    update inbox
    set closed_at = coalesce(closed_at, ${at}), closed_by = case when closed_at is null then ${by} else closed_by end,
        note = with_note(note, ${note})
    where site = ${site} and id = ${id} returning *`;
}

export function reopenEntry(sql: Sql, site: string, id: string): Promise<Entry | undefined> {
  return sql.first<Entry>`
    update inbox set closed_at = null, closed_by = null where site = ${site} and id = ${id} returning *`;
}

/** Closes each number's leads from before its call began. */
export async function closeLeadsBefore(
  sql: Sql,
  site: string,
  calls: { phone?: string; began: Date }[],
  now: Date,
): Promise<void> {
  // The inner select can only go by the number, so the site's other open leads are never read.
  await sql.run`
    update inbox set closed_at = ${now}, closed_by = 'a later call'
    where site = ${site} and closed_at is null and id = any(array(
      select earlier.id from json_to_recordset(${JSON.stringify(calls)}) as later (phone text, began timestamptz),
        lateral (select id, kind, created_at, closed_at from inbox where site = ${site} and phone = later.phone offset 0) as earlier
      where kind = 'lead' and closed_at is null and created_at < began))`;
}

/** Those that still need a person stay. */
export async function deleteClosedEntries(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from inbox where site = ${site} and closed_at is not null and created_at < ${before}`;
}

/** Those of a person's calls, and the texts that they sent. */
export function entriesOfPerson(sql: Sql, site: string, person: Person): Promise<Entry[]> {
  return sql.rows<Entry>`
    select * from inbox
    where site = ${site} and (
      call_id = any(${person.call_ids}) or customer_id = any(${customerIdsOf(person)})
      or (kind = 'text' and customer_id is null and phone = any(${person.phones})))
    order by created_at`;
}

export function deleteEntries(sql: Sql, site: string, entries: Entry[]): Promise<number> {
  return sql.run`delete from inbox where site = ${site} and id = any(${entries.map(({ id }) => id)})`;
}
