import type { Sql } from '#libs/db/sql.ts';

export interface LoggedTool {
  site: string;
  call_id: string;
  tool_call_id: string;
  tool: string;
  status: string;
  ms: number;
  at: string | Date;
}

export async function addToToolLog(sql: Sql, entries: readonly LoggedTool[]): Promise<void> {
  // Two replicas that insert the same rows in the same order cannot deadlock.
  await sql.run`
    insert into tool_log
    select * from json_populate_recordset(null::tool_log, ${JSON.stringify(entries)})
    order by site, call_id, tool_call_id, tool
    on conflict do nothing`;
}

export function toolLogOf(sql: Sql, site: string, callIds: string[]): Promise<LoggedTool[]> {
  return sql.rows<LoggedTool>`select * from tool_log where site = ${site} and call_id = any(${callIds}) order by at`;
}

/** Drops the entries of calls that were never reported, such as chats. It looks only at the week before `before`. */
export async function pruneToolLog(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`
    delete from tool_log
    where site = ${site} and at < ${before} and at > ${before}::timestamptz - interval '7 days'
      and not exists (select from calls where site = tool_log.site and call_id = tool_log.call_id)`;
}
