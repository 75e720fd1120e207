import { hash, randomBytes } from 'node:crypto';
import type { Sql } from '#libs/db/sql.ts';
import type { AccountRow } from './accounts.ts';

/** A `link` is sent to a user. A `device` link is one that they make themselves, from a session. */
type CredentialKind = 'link' | 'device' | 'session' | 'token';

export const LINK_KINDS: CredentialKind[] = ['link', 'device'];

export interface Issued {
  secret: string;
  expires_at: Date | null;
}

// A secret is 256 random bits, so a fast hash is enough to keep a copy of the database from signing anyone in.
export function digest(secret: string): Buffer {
  return hash('sha256', secret, 'buffer');
}

export async function issueCredential(
  sql: Sql,
  accountId: string,
  kind: CredentialKind,
  expiresAt: Date | null,
): Promise<Issued> {
  const secret = `foyer_${randomBytes(32).toString('base64url')}`;
  await sql.run`
    insert into credentials (hash, account_id, kind, expires_at)
    values (${digest(secret)}, ${accountId}, ${kind}, ${expiresAt})`;
  return { secret, expires_at: expiresAt };
}

export function findHolder(
  sql: Sql,
  kind: CredentialKind,
  secret: string,
  now: Date,
): Promise<(AccountRow & { used_at: Date | null }) | undefined> {
  return sql.first`
    select accounts.*, used_at from credentials join accounts on accounts.id = account_id
    where hash = ${digest(secret)} and credentials.kind = ${kind} and coalesce(expires_at > ${now}, true)`;
}

export async function markUsed(sql: Sql, secret: string, now: Date, expiresAt: Date | null): Promise<void> {
  await sql.run`update credentials set used_at = ${now}, expires_at = ${expiresAt} where hash = ${digest(secret)}`;
  await sql.run`
    update accounts set last_seen_at = ${now}
    where id = (select account_id from credentials where hash = ${digest(secret)})`;
}

/** Deletes a live credential, and gives its account's id. Of two who race for one link, one gets it. */
export async function spendCredential(
  sql: Sql,
  kinds: CredentialKind[],
  secret: string,
  now: Date,
): Promise<string | undefined> {
  const spent = await sql.first<{ account_id: string }>`
    delete from credentials where hash = ${digest(secret)} and kind = any(${kinds}) and expires_at > ${now}
    returning account_id`;
  return spent?.account_id;
}

/** Deletes an account's unspent links of some kinds, and whichever of its sessions have lapsed. */
export async function dropLinks(sql: Sql, accountId: string, kinds: CredentialKind[], now: Date): Promise<void> {
  await sql.run`delete from credentials where account_id = ${accountId} and (kind = any(${kinds}) or expires_at <= ${now})`;
}

/** Ends all that anyone holds of an account: its links, its sessions and its devices' pushes. */
export async function dropCredentials(sql: Sql, accountId: string): Promise<void> {
  await sql.run`
    with unmarked as (update accounts set linked_by_owner = false where id = ${accountId}),
      silenced as (delete from push_devices where account_id = ${accountId})
    delete from credentials where account_id = ${accountId}`;
}
