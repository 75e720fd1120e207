import type { Contact, CustomerPage, CustomerView } from '#libs/contracts/identity.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';
import { nameKey } from '#libs/speech/name.ts';
import { asContact, type Reachable } from '../rules/caller.ts';
import { type Customer, callerIds, searchText, wholeDetail } from '../rules/customer.ts';

export interface Listed {
  id: string;
  seq: number;
}

/** In the order of `ids`. The id of a merged duplicate gives the customer that it became part of. */
export async function loadCustomers(sql: Sql, site: string, ids: string[]): Promise<CustomerView[]> {
  const rows = await sql.rows<Omit<CustomerView, 'created_at'> & { created_at: Date }>`
    select customers.id, name, company, phones[1] as phone, phones, unverified_phones, mobile, extensions, email,
           email_spoken, other_emails, addresses, notes, language, trusted, source, created_at, revision,
           (select customer_id from email_checks where email = customers.email and site = ${site})
             is not distinct from customers.id as email_verified
    from unnest(${ids}::text[]) with ordinality as asked (id, place)
    join customers on customers.id = kept_id(asked.id)
    where site = ${site} and not erasing
    order by place`;
  return rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
}

/** The same, held until the transaction ends, so that no change made meanwhile is overwritten. */
export function lockCustomers(sql: Sql, site: string, ids: string[]): Promise<CustomerView[]> {
  const locking = sql.run`
    select from unnest(${ids}::text[]) as asked (id)
    join customers on customers.id = kept_id(asked.id)
    where site = ${site}
    for no key update of customers`;
  return readUnderLock(locking, () => loadCustomers(sql, site, ids));
}

export function findKeptId(sql: Sql, id: string): Promise<{ id: string }> {
  return sql.one`select kept_id(${id}) as id`;
}

/** Each contact keeps the id that was asked for, as the asker may not have heard of a merge yet. */
export async function findContacts(sql: Sql, site: string, ids: string[]): Promise<Contact[]> {
  const rows = await sql.rows<Reachable>`
    select asked.id, name, company, phones, unverified_phones, mobile, email, email_spoken, addresses, language
    from unnest(${[...new Set(ids)]}::text[]) as asked (id)
    join customers on customers.id = kept_id(asked.id)
    where site = ${site} and not erasing`;
  return rows.map((row) => asContact(row));
}

/** Stores customers, new or changed, and brings what identifies them into line. */
export async function saveCustomers(sql: Sql, site: string, customers: Customer[], now: Date): Promise<void> {
  const rows = customers.map((each) => ({ name_key: nameKey(each.name), search: searchText(each), ...each }));
  await sql.run`
    with saved as (
      insert into customers as old (site, id, name, company, phones, unverified_phones, mobile, extensions, email,
        email_spoken, email_since, other_emails, addresses, notes, trusted, source, created_at, name_key, search)
      select ${site}, id, name, company, phones, unverified_phones, mobile, extensions, email,
        email_spoken, ${now}, other_emails, addresses, notes, trusted, source, created_at, name_key, search
      from json_populate_recordset(null::customers, ${JSON.stringify(rows)})
      on conflict (id) do update
      set name = excluded.name, company = excluded.company, phones = excluded.phones,
          unverified_phones = excluded.unverified_phones, mobile = excluded.mobile, extensions = excluded.extensions,
          email = excluded.email, email_spoken = excluded.email_spoken, other_emails = excluded.other_emails,
          email_since = case when old.email = excluded.email and old.email_spoken = excluded.email_spoken
            then old.email_since else excluded.email_since end,
          addresses = excluded.addresses, notes = excluded.notes, trusted = excluded.trusted,
          name_key = excluded.name_key, search = excluded.search, revision = old.revision + 1
      returning id, phones, unverified_phones, email
    ), held as (
      insert into caller_ids (site, phone, customer_id, since, seen_at)
      select ${site}, phone, id, ${now}, ${now} from saved, unnest(phones) as phone where phone <> all(unverified_phones)
      on conflict do nothing
    )
    insert into email_checks (site, email, customer_id)
    select ${site}, email, id from saved where email is not null
    on conflict do nothing`;
}

/** Stores a customer who may have lost a number or an email, which must stop identifying them. */
export async function replaceCustomer(sql: Sql, site: string, customer: Customer, now: Date): Promise<void> {
  const { id, email } = customer;
  await Promise.all([
    sql.run`
      with released as (
        delete from caller_ids where customer_id = ${id} and site = ${site} and phone <> all(${callerIds(customer)})
      )
      delete from email_checks where customer_id = ${id} and site = ${site} and email is distinct from ${email}`,
    saveCustomers(sql, site, [customer], now),
  ]);
}

/** Up to ten others who hold one of a customer's numbers. */
export function findSharers(sql: Sql, site: string, { id, phones }: Customer): Promise<CustomerPage['shares_with']> {
  return sql.rows`
    select id, name, phone from caller_ids join customers on id = customer_id
    where phone = any(${phones}) and caller_ids.site = ${site} and id <> ${id} and not erasing order by since limit 10`;
}

export function newestCustomers(sql: Sql, site: string, before: number, limit: number): Promise<Listed[]> {
  return sql.rows`
    select id, seq from customers where site = ${site} and seq < ${before} and not erasing
    order by seq desc limit ${limit}`;
}

/** Needs a transaction. A rare term wants the trigram index and a common one the list's order, so each is planned anew. */
export async function searchCustomers(
  sql: Sql,
  site: string,
  terms: string[],
  before: number,
  limit: number,
): Promise<Listed[]> {
  const [first, second = first, ...rest] = terms.map((term) => `%${term}%`);
  await sql.run`set local plan_cache_mode = force_custom_plan`;
  return sql.rows`
    select id, seq from customers
    where site = ${site} and seq < ${before} and not erasing
      and search like ${first} and (${first} = ${second} or search like ${second}) and search like all(${rest})
    order by seq desc limit ${limit}`;
}

/** Up to `limit` customers for each number or email. */
export function findHolders(
  sql: Sql,
  site: string,
  contacts: string[],
  limit: number,
): Promise<{ contact: string; ids: string[] }[]> {
  return sql.rows`
    select contact, case when contact like '%@%'
      then array(select id from customers where email = contact and site = ${site} limit ${limit})
      else array(select customer_id from caller_ids where phone = contact and site = ${site} limit ${limit}) end as ids
    from unnest(${contacts}::text[]) as contact`;
}

/** Up to ten customers who have a number on file, whether or not it identifies them. */
export async function findByContactNumber(sql: Sql, site: string, phone: string): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>`
    select id from customers
    where search like ${`%${wholeDetail(phone)}%`} and ${phone} = any(phones) and site = ${site} and not erasing limit 10`;
  return rows.map(({ id }) => id);
}

/** For each name key, up to `limit` customers whose search text holds `text`. */
export function findNamesakes(
  sql: Sql,
  site: string,
  sought: { key: string; text: string }[],
  limit: number,
): Promise<{ ids: string[] }[]> {
  return sql.rows`
    select array(
      select id from customers where name_key = key and site = ${site} and not erasing and strpos(search, clue) > 0
      limit ${limit}) as ids
    from unnest(${sought.map(({ key }) => key)}::text[], ${sought.map(({ text }) => text)}::text[]) as sought (key, clue)`;
}

/**
 * Hands all that hangs on a duplicate to another customer, and removes it. What a call proved of the duplicate, or
 * may do because it made them, does not pass on.
 */
export async function retireCustomer(sql: Sql, site: string, id: string, into: string): Promise<void> {
  await sql.run`
    with calls as (
      update bound_calls
      set customer_id = replace(customer_id, ${id}, ${into}), speaker_id = replace(speaker_id, ${id}, ${into})
      where customer_id = ${id} or speaker_id = ${id}
    ), met as (
      insert into call_people (site, call_id, customer_id, named)
      select site, call_id, ${into}, named from call_people where customer_id = ${id}
      on conflict (call_id, site, customer_id) do update set named = call_people.named or excluded.named
    ), held as (
      insert into caller_ids (site, phone, customer_id, since, seen_at, added)
      select site, phone, ${into}, since, seen_at, added from caller_ids where customer_id = ${id}
      on conflict (phone, site, customer_id) do update
      set seen_at = greatest(caller_ids.seen_at, excluded.seen_at), added = caller_ids.added and excluded.added
    ), history as (update customer_changes set customer_id = ${into} where customer_id = ${id}),
       asked as (update requests set customer_id = ${into}, asked_by = null where customer_id = ${id}),
       earlier as (update merged_ids set customer_id = ${into} where customer_id = ${id})
    insert into merged_ids (id, site, customer_id) values (${id}, ${site}, ${into})`;
  await deleteCustomer(sql, site, id);
}

export function deleteCustomer(sql: Sql, site: string, id: string | undefined): Promise<number> {
  return sql.run`delete from customers where id = ${id} and site = ${site}`;
}

/** Of the columns by which an import finds people, as the rest take long. */
export async function refreshStatistics(sql: Sql): Promise<void> {
  await sql.run`
    analyze (skip_locked) customers (site, name_key, email, erasing), caller_ids (site, phone), email_checks (site)`;
}
