import { type Clues, customerIdsOf, type Person } from '#libs/contracts/person.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';

/** Calls from these numbers that were answered, and are going on or have yet to be reported. */
export async function unreportedCallsFrom(sql: Sql, site: string, phones: string[]): Promise<string[]> {
  const rows = await sql.rows<{ call_id: string }>`
    select call_id from answers
    where site = ${site} and phone = any(${phones})
      and not exists (select from calls where site = ${site} and call_id = answers.call_id)`;
  return rows.map(({ call_id }) => call_id);
}

/**
 * The calls that were already named, the customer's own, and those from their numbers that are nobody else's. A number
 * that a caller only spoke makes the call theirs when that number is all that is known of either.
 */
export async function callIdsOf(sql: Sql, site: string, person: Person): Promise<string[]> {
  const { phones, call_ids, unsure_call_ids = [], left_call_ids = [], once_alone = [] } = person;
  const ids = customerIdsOf(person);
  const spoken = ids.length === 0 ? phones : [];
  const rows = await sql.rows<{ call_id: string }>`
    with by_spoken as (
      select call_id from callbacks where site = ${site} and phone = any(${spoken}) and customer_id is null
      union select call_id from transfers
            where site = ${site} and fallback->>'phone' = any(${spoken}) and fallback->>'customer_id' is null
    ), found as (
      select call_id from calls where site = ${site} and customer_id = any(${ids})
      union select call_id from calls
        join (
          select unnest(${phones}::text[]), 'infinity'::timestamptz
          union all select * from json_to_recordset(${JSON.stringify(once_alone)}) as once (phone text, until timestamptz)
        ) as held (phone, until) using (phone)
        where site = ${site} and customer_id is null and started_at < until and call_id <> all(${left_call_ids})
      union select call_id from callbacks as own where site = ${site} and customer_id = any(${ids})
        and not exists (select from calls where site = ${site} and call_id = own.call_id and customer_id <> all(${ids}))
      union select call_id from by_spoken
        where not exists (select from calls where site = ${site} and call_id = by_spoken.call_id and coalesce(customer_id, phone) is not null)
          and not exists (select from answers where site = ${site} and call_id = by_spoken.call_id and phone is not null)
    ), theirs as (
      select unnest(${call_ids}::text[]) as call_id
      union select call_id from found where call_id <> all(${unsure_call_ids})
    )
    select call_id from theirs
    union select chat_id from chats join theirs using (call_id) where site = ${site}
    union select unnest(outbound_call_ids) from callbacks join theirs using (call_id) where site = ${site}`;
  return rows.map(({ call_id }) => call_id);
}

export function namedCallbacksOf(sql: Sql, site: string, ids: string[]): Promise<{ call_id: string; name: string }[]> {
  return sql.rows`select call_id, name from callbacks where site = ${site} and customer_id = any(${ids}) and name is not null`;
}

/** Takes the calls that only may be theirs off their file, so that a later sweep by their id passes over them. */
export async function disownCalls(sql: Sql, site: string, person: Person): Promise<void> {
  const [ids, callIds] = [customerIdsOf(person), person.unsure_call_ids ?? []];
  await sql.run`
    with left_behind as (
      update callbacks set customer_id = null where site = ${site} and call_id = any(${callIds}) and customer_id = any(${ids}))
    update calls set customer_id = null where site = ${site} and call_id = any(${callIds}) and customer_id = any(${ids})`;
}

interface Mention {
  call_id: string;
  started_at: Date | null;
  /** The caller's number, and those that they left to be rung on. */
  phones: string[];
  /** The name that they left with a callback. */
  name: string | null;
}

/** Calls other than the person's own on which one of their numbers, or their name, came up. */
export function findMentions(sql: Sql, site: string, person: Person, { name, numbers }: Clues): Promise<Mention[]> {
  const phones = numbers.map(({ phone }) => phone);
  return sql.rows`
    with found as (
      select unnest(${person.unsure_call_ids ?? []}::text[]) as call_id
      union select call_id from calls where site = ${site} and phone = any(${phones}) and customer_id is null
      union select call_id from callbacks where site = ${site}
        and (phone = any(${phones}) and customer_id is null or lower(name) = lower(${name})
          or phone = any(${person.phones}) or customer_id = any(${customerIdsOf(person)}))
      union select call_id from inbox where site = ${site} and kind = 'message' and lower(name) = lower(${name})
      union select call_id from transcripts where site = ${site} and search @@ phraseto_tsquery('english', ${name})
        and strpos(lower(concat(summary, ' ', transcript)), lower(${name})) > 0
    )
    select found.call_id, coalesce(started_at, left_at) as started_at, array_remove(phone || numbers, null) as phones, name
    from found
    left join calls on calls.site = ${site} and calls.call_id = found.call_id,
    lateral (
      select array_agg(phone) as numbers, min(name) as name, min(created_at) as left_at from callbacks
      where site = ${site} and call_id = found.call_id
    ) as left_behind
    where found.call_id <> all(${person.call_ids})
    order by 2 desc nulls last`;
}

/**
 * A call's answer is blanked, which tells its tools that it was erased. The greeting stays: it holds nothing of the
 * caller's, and a late report still needs its consent row.
 */
export async function deleteCalls(
  sql: Sql,
  site: string,
  ids: string[],
): Promise<{ calls: number; callbacks: number }> {
  await sql.run`
    insert into answers (site, call_id, answered_at) select ${site}, unnest(${ids}::text[]), now()
    on conflict (site, call_id) do update set call = null, phone = null`;
  await sql.run`delete from transfers where site = ${site} and call_id = any(${ids})`;
  await sql.run`delete from chats where site = ${site} and call_id = any(${ids})`;
  await sql.run`delete from tool_log where site = ${site} and call_id = any(${ids})`;
  return {
    calls: await sql.run`delete from calls where site = ${site} and call_id = any(${ids})`,
    callbacks: await sql.run`delete from callbacks where site = ${site} and call_id = any(${ids})`,
  };
}

/** Waits for the calls that are being stored, and holds off others until the transaction ends. */
export async function beginErasure(sql: Sql, site: string): Promise<void> {
  await sql.run`select pg_advisory_xact_lock(hashtextextended('crm erasure ' || ${site}, 0))`;
  await sql.run`
    insert into last_erasures values (${site}, clock_timestamp()) on conflict (site) do update set at = excluded.at`;
}

/** Holds off erasures until the transaction ends, and gives the milliseconds since the last one. */
export async function holdOffErasure(sql: Sql, site: string): Promise<number> {
  const last = await readUnderLock(
    sql.run`select pg_advisory_xact_lock_shared(hashtextextended('crm erasure ' || ${site}, 0))`,
    () => sql.first<{ ms: number }>`
      select extract(epoch from clock_timestamp() - at) * 1000 as ms from last_erasures where site = ${site}`,
  );
  return last?.ms ?? Number.POSITIVE_INFINITY;
}
