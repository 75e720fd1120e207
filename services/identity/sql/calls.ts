import type { Sql } from '#libs/db/sql.ts';
import { type Binding, type CallState, type Member, STALE_MS } from '../rules/caller.ts';

export interface CallKey {
  id: string;
  phone: string | undefined;
}

export type OnFile = Pick<CallState, 'binding' | 'members' | 'blocked'>;

/** A row for each call, in order. */
export function loadCalls(sql: Sql, site: string, calls: readonly CallKey[]): Promise<OnFile[]> {
  return sql.rows`
    select
      (select to_json(bound_calls) from bound_calls where call_id = asked.call and site = ${site}) as binding,
      (select coalesce(json_agg(member), '[]') from (
        select id, name, company, phones, unverified_phones, mobile, email, email_spoken, addresses, language,
          trusted, holding, named is true as named, created is true as created, verified is true as verified
        from (select customer_id, holding(caller_ids) from caller_ids where phone = asked.number and site = ${site} limit 100) as held
        full join (select * from call_people where call_id = asked.call and site = ${site} and named) as met using (customer_id)
        join lateral (select * from customers where id = customer_id and not erasing limit 1) as customer on true
      ) as member) as members,
      (select true from blocked_numbers where site = ${site} and phone = asked.number) is true as blocked
    from unnest(${calls.map(({ id }) => id)}::text[], ${calls.map(({ phone }) => phone)}::text[])
      with ordinality as asked (call, number, place)
    order by place`;
}

/** Needs the call's lock. */
export async function bindCall(sql: Sql, site: string, callId: string, binding: Binding): Promise<void> {
  await sql.run`
    insert into bound_calls (site, call_id, customer_id, speaker_id, by_email)
    values (${site}, ${callId}, ${binding.customer_id}, ${binding.speaker_id}, ${binding.by_email})
    on conflict (call_id, site) do update
    set customer_id = excluded.customer_id, speaker_id = excluded.speaker_id, by_email = excluded.by_email,
      shared = bound_calls.shared or (bound_calls.speaker_id <> excluded.speaker_id) is true`;
}

/** Says that someone besides its customer spoke on a call. */
export async function shareCall(sql: Sql, site: string, callId: string): Promise<void> {
  await sql.run`update bound_calls set shared = true where call_id = ${callId} and site = ${site}`;
}

/** Says that the call is not the number's holder's, unless it is already known whose it is. */
export async function disownCall(sql: Sql, site: string, callId: string): Promise<void> {
  await sql.run`insert into bound_calls (site, call_id, by_email) values (${site}, ${callId}, false) on conflict do nothing`;
}

/** Notes that a call concerned some customers. What it has once become for them, it stays. */
export async function notePeople(
  sql: Sql,
  site: string,
  callId: string,
  ids: string[],
  { named = false, created = false, verified = false }: Partial<Pick<Member, 'named' | 'created' | 'verified'>> = {},
): Promise<void> {
  await sql.run`
    insert into call_people as known (site, call_id, customer_id, named, created, verified)
    select ${site}, ${callId}, unnest(${ids}::text[]), ${named}, ${created}, ${verified}
    on conflict (call_id, site, customer_id) do update
    set named = known.named or excluded.named, verified = known.verified or excluded.verified`;
}

/** Marks a number as still in the hands of those who had it at a moment, in milliseconds. */
export async function markSeen(sql: Sql, site: string, phone: string, heldAt: number, now: Date): Promise<void> {
  await sql.run`
    update caller_ids set seen_at = ${now}
    where phone = ${phone} and site = ${site} and seen_at >= ${new Date(heldAt - STALE_MS)} and seen_at < ${now}`;
}

export async function markAdded(sql: Sql, site: string, customerId: string): Promise<void> {
  await sql.run`update caller_ids set added = true where customer_id = ${customerId} and site = ${site}`;
}

/** The owner has entered these numbers again. */
export async function markEntered(
  sql: Sql,
  site: string,
  held: { id: string; phone: string }[],
  now: Date,
): Promise<void> {
  await sql.run`
    update caller_ids set seen_at = ${now}
    from json_to_recordset(${JSON.stringify(held)}) as held (id text, phone text)
    where customer_id = held.id and caller_ids.phone = held.phone and site = ${site}`;
}
