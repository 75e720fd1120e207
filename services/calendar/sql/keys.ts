import { randomBytes } from 'node:crypto';
import type { Sql } from '#libs/db/sql.ts';

type Purpose = 'slots' | 'feed';

const newKey = (): string => randomBytes(24).toString('base64url');

export async function findKey(sql: Sql, site: string, purpose: Purpose): Promise<string | undefined> {
  return (await sql.first<{ key: string }>`select key from keys where site = ${site} and purpose = ${purpose}`)?.key;
}

/** The site's key, made on first use. */
export async function ensureKey(sql: Sql, site: string, purpose: Purpose): Promise<string> {
  const found = await findKey(sql, site, purpose);
  if (found) return found;
  const { key } = await sql.one<{ key: string }>`
    insert into keys values (${site}, ${purpose}, ${newKey()})
    on conflict (site, purpose) do update set key = keys.key returning key`;
  return key;
}

export async function deleteKey(sql: Sql, site: string, purpose: Purpose): Promise<void> {
  await sql.run`delete from keys where site = ${site} and purpose = ${purpose}`;
}
