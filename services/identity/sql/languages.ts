import type { Sql } from '#libs/db/sql.ts';

export async function findCallLanguage(sql: Sql, site: string, callId: string): Promise<string | undefined> {
  const row = await sql.first<{ language: string }>`
    select language from call_languages where call_id = ${callId} and site = ${site}`;
  return row?.language;
}

export async function saveCallLanguage(
  sql: Sql,
  site: string,
  callId: string,
  language: string,
  now: Date,
): Promise<void> {
  await sql.run`
    insert into call_languages (site, call_id, language, at) values (${site}, ${callId}, ${language}, ${now})
    on conflict (call_id, site) do update set language = excluded.language, at = excluded.at`;
}

/** Gives a customer the call's language, if it has one. */
export async function adoptCallLanguage(sql: Sql, site: string, callId: string, customerId: string): Promise<void> {
  await sql.run`
    update customers set language = spoken.language from call_languages spoken
    where id = ${customerId} and customers.site = ${site} and spoken.call_id = ${callId} and spoken.site = ${site}
      and customers.language is distinct from spoken.language`;
}

export async function deleteCallLanguages(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from call_languages where site = ${site} and at < ${before}`;
}
