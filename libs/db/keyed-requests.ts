import type { Sql } from './sql.ts';

export interface KeyedRequest {
  fingerprint: string;
  reply: unknown;
  running_until: Date;
}

/** False if the key has been used. */
export async function claimKey(
  sql: Sql,
  site: string,
  key: string,
  fingerprint: string,
  until: Date,
): Promise<boolean> {
  const claimed = await sql.run`
    insert into keyed_requests (site, key, fingerprint, running_until) values (${site}, ${key}, ${fingerprint}, ${until})
    on conflict do nothing`;
  return claimed === 1;
}

export function findKeyed(sql: Sql, site: string, key: string): Promise<KeyedRequest | undefined> {
  return sql.first`select fingerprint, reply, running_until from keyed_requests where key = ${key} and site = ${site}`;
}

export async function storeReply(sql: Sql, site: string, key: string, reply: unknown): Promise<void> {
  await sql.run`update keyed_requests set reply = ${JSON.stringify(reply)} where key = ${key} and site = ${site}`;
}

export async function releaseKey(sql: Sql, site: string, key: string): Promise<void> {
  await sql.run`delete from keyed_requests where key = ${key} and site = ${site}`;
}

/** Any reply may name the person who is being erased. The keys stay, so nothing is done twice. */
export async function forgetReplies(sql: Sql, site: string): Promise<void> {
  await sql.run`update keyed_requests set reply = null where site = ${site} and reply is not null`;
}

export async function pruneKeys(sql: Sql): Promise<void> {
  await sql.run`delete from keyed_requests where running_until < now() - interval '24 hours'`;
}
