import type { Clues, Person } from '#libs/contracts/person.ts';
import type { Sql } from '#libs/db/sql.ts';

/** What points to a customer, also while they are being erased. */
export function findPerson(sql: Sql, site: string, id: string): Promise<Person | undefined> {
  return sql.first`
    select id as customer_id,
      array(select id from merged_ids where customer_id = customers.id) as merged_ids,
      array(select call_id from bound_calls where customer_id = id and not shared) as call_ids,
      array(
        select call_id from call_people where customer_id = id
        except select call_id from bound_calls where customer_id = id and not shared) as unsure_call_ids,
      array(
        select json_build_object('phone', phone, 'until', min(other.since))
        from caller_ids as own join caller_ids as other using (phone, site)
        where own.customer_id = id and other.customer_id <> id
        group by phone, own.since having own.since < min(other.since)) as once_alone,
      array(
        select phone from caller_ids as own where customer_id = id and not exists (
          select from caller_ids join customers as other on other.id = customer_id
          where phone = own.phone and caller_ids.site = own.site and customer_id <> own.customer_id and not erasing)
      ) as phones
    from customers
    where id = kept_id(${id}) and site = ${site}`;
}

/** A customer's name, every number that is or was on their file, and whom they named. */
export function findClues(sql: Sql, site: string, id: string): Promise<Clues> {
  return sql.one`
    select name, array(
      select json_build_object('phone', phone, 'link', case
        when exists(select from caller_ids where phone = had.phone and site = ${site} and customer_id <> id) then 'shared_number'
        when phone = any(unverified_phones) then 'spoken_number'
        when phone = any(phones) then 'their_number'
        else 'former_number' end)
      from (
        select unnest(phones)
        union select jsonb_array_elements_text(before->'phones') from customer_changes where customer_id = id
      ) as had (phone)) as numbers,
      array(
        select json_build_object('call_id', call_id, 'name', other.name)
        from bound_calls join call_people using (call_id, site) join customers as other on other.id = call_people.customer_id
        where bound_calls.customer_id = ${id} and other.id <> ${id} and named) as others
    from customers where id = ${id} and site = ${site}`;
}

/** Forgets who was on some calls. */
export async function deleteCalls(sql: Sql, site: string, ids: string[]): Promise<void> {
  await sql.run`
    with met as (delete from call_people where call_id = any(${ids}) and site = ${site})
    delete from bound_calls where call_id = any(${ids}) and site = ${site}`;
}

export function hasTombstone(sql: Sql, site: string, who: { id?: string; phone?: string }): Promise<boolean> {
  return sql.exists`
    select from tombstones
    where site = ${site} and (key, kind) in ((${who.id}, 'customer'), (phone_hash(${site}, ${who.phone}), 'phone'))`;
}

/** A number that the customer had first and now shares counts as erased up to the time when it became shared. */
export async function insertTombstones(sql: Sql, site: string, person: Person, now: Date): Promise<void> {
  const id = person.customer_id;
  await sql.run`insert into tombstone_keys (site) values (${site}) on conflict do nothing`;
  await sql.run`
    with hidden as (update customers set erasing = true where id = ${id} and site = ${site}),
         released as (delete from email_checks where customer_id = ${id} and site = ${site})
    delete from duplicates where ${id} in (customer_id, other_id) and site = ${site}`;
  // A call that stays must not be taken for theirs, by its number, if Vapi reports it again.
  await sql.run`
    insert into bound_calls (site, call_id, by_email)
    select distinct ${site}, unnest(${person.unsure_call_ids ?? []}::text[]), false
    on conflict (call_id, site) do update set customer_id = null where bound_calls.customer_id = ${id}`;
  await sql.run`
    with erased (kind, key, erased_at) as (
      select 'call', unnest(${person.call_ids}::text[]), ${now}::timestamptz
      union all select 'call', call_id, ${now} from bound_calls where customer_id = ${id} and site = ${site}
      union all select 'customer', id, ${now} from customers where id = ${id} and site = ${site}
      union all select 'customer', id, ${now} from merged_ids where customer_id = ${id} and site = ${site}
      union all select 'phone', phone_hash(${site}, phone), ${now} from unnest(${person.phones}::text[]) as phone
      union all select 'phone', phone_hash(site, phone), min(other.since)
        from caller_ids as own join caller_ids as other using (phone, site)
        where own.customer_id = ${id} and site = ${site} and other.customer_id <> own.customer_id
        group by site, phone, own.since having own.since < min(other.since)
    )
    insert into tombstones (site, kind, key, erased_at)
    select ${site}, kind, key, max(erased_at) from erased group by kind, key
    on conflict (key, site, kind) do update set erased_at = greatest(tombstones.erased_at, excluded.erased_at)`;
}
