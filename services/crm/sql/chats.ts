import type { Sql } from '#libs/db/sql.ts';

export async function findChatStart(sql: Sql, site: string, chatId: string): Promise<string | undefined> {
  const row = await sql.first<{ call_id: string }>`
    select call_id from chats where site = ${site} and chat_id = ${chatId}`;
  return row?.call_id;
}

export async function saveChats(sql: Sql, site: string, chatIds: string[], callId: string): Promise<void> {
  await sql.run`
    insert into chats (site, chat_id, call_id) select ${site}, unnest(${chatIds}::text[]), ${callId}
    on conflict do nothing`;
}
