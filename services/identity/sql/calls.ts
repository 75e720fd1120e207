import type { Call } from '#libs/contracts/call.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { CallState, PastCall } from '../rules/caller.ts';

export function loadCallState(sql: Sql, site: string, call: Call, phone: string | undefined): Promise<CallState> {
  const began = call.created_at && new Date(call.created_at);
  return sql.one`
    select
      (select json_build_object('id', id, 'name', name, 'phone', phones[1], 'email', email, 'addresses', addresses,
         'language', null, 'phone_spoken', coalesce(phones[1] = any(unverified_phones), false), 'email_spoken', source = 'call')
       from customers
       where id = (select customer_id from bound_calls where call_id = ${call.id} and site = ${site}) and not erasing
      ) as bound,
      array(
        select json_build_object('id', id, 'name', name, 'phone', ${phone}::text, 'email', email, 'addresses', addresses,
          'language', null, 'phone_spoken', false, 'email_spoken', source = 'call')
        from caller_ids join customers on id = customer_id
        where phone = ${phone} and caller_ids.site = ${site} and not erasing limit 100
      ) as holders,
      array(
        select id from caller_ids join customers on id = customer_id
        where phone = ${phone} and caller_ids.site = ${site} and not erasing and since <= ${began} limit 2
      ) as first_holders,
      exists(select from blocked_numbers where site = ${site} and phone = ${phone}) as blocked`;
}

export function loadPastCall(sql: Sql, site: string, callId: string, phone: string | undefined): Promise<PastCall> {
  return sql.one`
    select
      exists(select from tombstones where key = ${callId} and site = ${site} and kind = 'call') as call_erased,
      (select erased_at from tombstones
       where key = (select phone_hash(${site}, ${phone})) and site = ${site} and kind = 'phone') as phone_erased_at,
      (select customer_id from bound_calls where call_id = ${callId} and site = ${site}) as bound_id,
      array(
        select json_build_object('id', id, 'since', since) from caller_ids join customers on id = customer_id
        where phone = ${phone} and caller_ids.site = ${site} and not erasing order by since limit 2
      ) as holders`;
}

/** The caller holds the call's lock, and has seen that it is bound to no other customer, unless one being erased. */
export async function bindCall(sql: Sql, site: string, callId: string, customerId: string): Promise<void> {
  await sql.run`
    insert into bound_calls (site, call_id, customer_id) values (${site}, ${callId}, ${customerId})
    on conflict (call_id, site) do update set customer_id = excluded.customer_id`;
}
