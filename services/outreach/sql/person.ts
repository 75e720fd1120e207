import type { Person } from '#libs/contracts/person.ts';
import type { Sql } from '#libs/db/sql.ts';

// What their call brought about for another customer, such as a child's confirmation, is that customer's.

export async function deletePerson(sql: Sql, site: string, person: Person): Promise<Record<string, number>> {
  const { customer_id, call_ids, phones } = person;
  // A STOP is the handset's. Where the number is not theirs alone, someone else still relies on it.
  await sql.run`
    update consents set customer_id = null, call_id = null
    where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}))
      and not text_ok and source in ('reply', 'carrier')`;
  // So is an unsubscription, which holds no address.
  await sql.run`
    update email_choices set customer_id = null, only_email = '' where site = ${site} and customer_id = ${customer_id} and not wanted`;
  await sql.run`delete from email_choices where site = ${site} and customer_id = ${customer_id}`;
  await sql.run`delete from late_reminders where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}))`;
  await sql.run`
    delete from pages where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}) or caller = any(${phones}))`;
  return {
    text_replies: await sql.run`
      delete from replies where site = ${site} and (customer_id = ${customer_id} or phone = any(${phones}))`,
    emails: await sql.run`
      delete from emails where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}))`,
    text_consents: await sql.run`
      delete from consents
      where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}) or phone = any(${phones}))`,
    texts: await sql.run`
      delete from texts
      where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}) or phone = any(${phones}))`,
    webhook_deliveries: await sql.run`
      delete from deliveries where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}))`,
  };
}

export async function selectPerson(sql: Sql, site: string, person: Person): Promise<Record<string, unknown[]>> {
  const { customer_id, call_ids, phones } = person;
  return {
    text_consents: await sql.rows`
      select phone, text_ok, source, changed_at from consents
      where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}) or phone = any(${phones}))`,
    // A notice about them went to a colleague, whose number is not theirs to see. One sent to them is about others.
    texts: await sql.rows`
      select kind, case when kind <> 'notice' then phone end as phone, body, status, tried_at from texts
      where site = ${site}
        and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}) or phone = any(${phones}) and kind <> 'notice')
      order by id`,
    text_replies: await sql.rows`
      select phone, body, received_at from replies
      where site = ${site} and (customer_id = ${customer_id} or phone = any(${phones})) order by seq`,
    emails: await sql.rows`
      select kind, case when kind <> 'notice' then address end as address, subject, status, tried_at from emails
      where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids})) order by id`,
    email_choices:
      await sql.rows`select wanted from email_choices where site = ${site} and customer_id = ${customer_id}`,
    webhook_deliveries: await sql.rows`
      select webhook, type, data, status, occurred_at from deliveries
      where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids})) order by seq`,
  };
}

/** Keeps a merged customer's rows within reach of erasure. */
export async function moveCustomer(sql: Sql, site: string, from: string, into: string): Promise<void> {
  await sql.run`update consents set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update texts set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update replies set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update pages set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update late_reminders set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update emails set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update email_choices set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update deliveries set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
}
