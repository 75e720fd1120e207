import type { PushChoice, Role, Subscription } from '#libs/contracts/console.ts';
import type { Sql } from '#libs/db/sql.ts';
import { digest } from './credentials.ts';

export interface VapidKeys {
  publicKey: string;
  privateKey: string;
}

export function findKeys(sql: Sql): Promise<VapidKeys | undefined> {
  return sql.first`select public_key as "publicKey", private_key as "privateKey" from push_keys`;
}

/** Gives the pair that is kept, which is another replica's if that was first. */
export function keepKeys(sql: Sql, { publicKey, privateKey }: VapidKeys): Promise<VapidKeys> {
  return sql.one`
    insert into push_keys (public_key, private_key) values (${publicKey}, ${privateKey})
    on conflict (only_row) do update set only_row = true
    returning public_key as "publicKey", private_key as "privateKey"`;
}

const DEVICES_A_USER = 10;

/** A browser that another user has signed in on becomes theirs. A user's oldest devices make room. */
export async function saveDevice(
  sql: Sql,
  accountId: string,
  session: string,
  { endpoint, keys }: Subscription,
  now: Date,
): Promise<void> {
  await sql.run`
    insert into push_devices (account_id, session_hash, endpoint, p256dh, auth, added_at)
    values (${accountId}, ${digest(session)}, ${endpoint}, ${keys.p256dh}, ${keys.auth}, ${now})
    on conflict (endpoint) do update set account_id = excluded.account_id, session_hash = excluded.session_hash,
      p256dh = excluded.p256dh, auth = excluded.auth, added_at = excluded.added_at`;
  await sql.run`
    delete from push_devices
    where id in (select id from push_devices where account_id = ${accountId} order by added_at desc offset ${DEVICES_A_USER})`;
}

export function devicesOf(sql: Sql, accountId: string): Promise<{ id: string; endpoint: string }[]> {
  return sql.rows`select id, endpoint from push_devices where account_id = ${accountId} order by added_at`;
}

export async function deleteDevice(sql: Sql, accountId: string, id: string): Promise<void> {
  await sql.run`delete from push_devices where account_id = ${accountId} and id = ${id}`;
}

export async function deleteDevicesOfSession(sql: Sql, session: string): Promise<void> {
  await sql.run`delete from push_devices where session_hash = ${digest(session)}`;
}

export function findChoice(sql: Sql, site: string, accountId: string): Promise<PushChoice | undefined> {
  return sql.first`select topics, door_hours from push_choices where site = ${site} and account_id = ${accountId}`;
}

export async function saveChoice(
  sql: Sql,
  site: string,
  accountId: string,
  { topics, door_hours }: PushChoice,
): Promise<void> {
  await sql.run`
    insert into push_choices (site, account_id, topics, door_hours) values (${site}, ${accountId}, ${topics}, ${door_hours})
    on conflict (site, account_id) do update set topics = excluded.topics, door_hours = excluded.door_hours`;
}

/** A device, with what its user chose at one site. */
export interface Listener extends PushChoice, Subscription {
  id: string;
  account_id: string;
  role: Role;
}

/** Only users who may reach the site at this moment. */
export function listenersAt(sql: Sql, site: string): Promise<Listener[]> {
  return sql.rows`
    select device.id, account_id, role, topics, door_hours, endpoint, json_build_object('p256dh', p256dh, 'auth', auth) as keys
    from push_choices join push_devices device using (account_id) join accounts on accounts.id = account_id
    where site = ${site} and (sites = '"all"' or sites @> jsonb_build_array(${site}::text))`;
}
