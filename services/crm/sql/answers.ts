import type { Call } from '#libs/contracts/call.ts';
import type { Sql } from '#libs/db/sql.ts';

interface StoredAnswer {
  call_id: string;
  greeting: string | null;
  call?: Omit<Call, 'control_url'>;
  phone?: string;
  answered_at: Date;
}

export async function saveAnswer(sql: Sql, site: string, answer: StoredAnswer): Promise<void> {
  const { call_id, greeting, call, phone, answered_at } = answer;
  await sql.run`
    insert into answers (site, call_id, greeting, call, phone, answered_at)
    values (${site}, ${call_id}, ${greeting}, ${JSON.stringify(call)}, ${phone}, ${answered_at})
    on conflict (site, call_id) do update set greeting = excluded.greeting`;
}

export function findAnswer(
  sql: Sql,
  site: string,
  callId: string,
): Promise<{ greeting: string | null; call: Call | null } | undefined> {
  return sql.first`select greeting, call from answers where site = ${site} and call_id = ${callId}`;
}

export function isAnswerBlank(sql: Sql, site: string, callId: string): Promise<boolean> {
  return sql.exists`select from answers where site = ${site} and call_id = ${callId} and call is null`;
}

/** A row for each call, in order. */
export function greetingsOf(sql: Sql, site: string, callIds: string[]): Promise<{ greeting: string | null }[]> {
  return sql.rows`
    select (select greeting from answers where site = ${site} and call_id = asked.id)
    from unnest(${callIds}::text[]) with ordinality as asked (id, place) order by place`;
}

export async function pruneAnswers(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from answers where site = ${site} and answered_at < ${before}`;
}

export function latestAnswered(
  sql: Sql,
  site: string,
  limit: number,
): Promise<{ vapi_call_id: string; tools: { name: string; status: string }[] }[]> {
  return sql.rows`
    select call_id as vapi_call_id, array(
      select json_build_object('name', tool, 'status', status) from tool_log
      where site = ${site} and call_id = latest.call_id order by at) as tools
    from (select * from answers where site = ${site} and call is not null order by answered_at desc limit ${limit}) latest
    order by answered_at desc`;
}
