import type { Sql } from './sql.ts';

export interface ToolCallKey {
  site: string;
  callId: string;
  tool: string;
  toolCallId: string;
}

/** False if the tool call already has a result. It waits for a twin that is still in its transaction. */
export async function storeToolResult(sql: Sql, key: ToolCallKey, result: unknown, now: Date): Promise<boolean> {
  const stored = await sql.run`
    insert into tool_results (site, call_id, tool, tool_call_id, result, stored_at)
    values (${key.site}, ${key.callId}, ${key.tool}, ${key.toolCallId}, ${JSON.stringify(result)}, ${now})
    on conflict do nothing`;
  return stored === 1;
}

export async function findToolResult<Result>(sql: Sql, key: ToolCallKey): Promise<Result | undefined> {
  const row = await sql.first<{ result: Result }>`
    select result from tool_results
    where site = ${key.site} and call_id = ${key.callId} and tool = ${key.tool} and tool_call_id = ${key.toolCallId}`;
  return row?.result;
}

/** A result is needed only while its call lasts, and Vapi ends every call within twelve hours. */
export async function pruneToolResults(sql: Sql, now: Date): Promise<void> {
  await sql.run`delete from tool_results where stored_at < ${now}::timestamptz - interval '12 hours'`;
}
