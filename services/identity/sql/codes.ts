import type { Sql } from '#libs/db/sql.ts';

/** The contacts that the owner or caller id gave before a call began, and that are still the customer's. */
export function codeContacts(
  sql: Sql,
  site: string,
  customerId: string,
  began: Date,
  seenSince: Date,
): Promise<{ phones: string[]; email: string | null }> {
  return sql.one`
    select
      array(
        select phone from caller_ids where customer_id = id and since <= ${began} and seen_at >= ${seenSince}
        order by phone = mobile desc nulls last, array_position(phones, phone)) as phones,
      case when not email_spoken and email_since <= ${began} then email end as email
    from customers where id = ${customerId} and site = ${site}`;
}

/** How many codes a call has asked for, and how many a customer has been sent since a time. */
export function countCodes(
  sql: Sql,
  site: string,
  callId: string,
  customerId: string,
  since: Date,
): Promise<{ on_call: number; to_customer: number }> {
  return sql.one`
    select (select count(*) from codes where call_id = ${callId} and site = ${site}) as on_call,
      (select count(*) from codes where customer_id = ${customerId} and sent_at > ${since}) as to_customer`;
}

export async function insertCode(
  sql: Sql,
  site: string,
  code: { call_id: string; customer_id: string; hash: string; sent_at: Date },
): Promise<void> {
  await sql.run`
    insert into codes (site, call_id, customer_id, hash, sent_at)
    values (${site}, ${code.call_id}, ${code.customer_id}, ${code.hash}, ${code.sent_at})`;
}

/** Counts a try at the last code that a call sent to a customer, and gives that code's row. */
export function spendTry(
  sql: Sql,
  site: string,
  callId: string,
  customerId: string,
): Promise<{ hash: string; tries: number; sent_at: Date } | undefined> {
  return sql.first`
    update codes set tries = tries + 1
    where seq = (select max(seq) from codes where call_id = ${callId} and site = ${site} and customer_id = ${customerId})
    returning hash, tries, sent_at`;
}

export async function deleteCodesBefore(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from codes where site = ${site} and sent_at < ${before}`;
}
