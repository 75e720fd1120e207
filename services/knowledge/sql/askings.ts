import type { Sql } from '#libs/db/sql.ts';

interface Asking {
  key: string;
  call_id: string;
  words: string;
  asked_at: Date;
}

/** Counts once for each call, so a repeated tool call changes nothing. */
export async function insertAsking(sql: Sql, site: string, { key, call_id, words, asked_at }: Asking): Promise<void> {
  await sql.run`
    with question as (
      insert into questions (site, key, status) values (${site}, ${key}, 'open')
      on conflict (site, key) do update set key = excluded.key returning id)
    insert into askings (site, question_id, call_id, words, asked_at)
    select ${site}, id, ${call_id}, ${words}, ${asked_at} from question
    on conflict do nothing`;
}

export async function countOpen(sql: Sql, site: string, from: Date, until: Date): Promise<number> {
  const { count } = await sql.one<{ count: number }>`
    select count(distinct q.id) from askings a join questions q on q.id = a.question_id
    where a.site = ${site} and a.asked_at >= ${from} and a.asked_at < ${until} and q.status = 'open'`;
  return count;
}

export function askingsOnCalls(sql: Sql, site: string, callIds: string[]): Promise<unknown[]> {
  return sql.rows`
    select call_id, words as question, asked_at from askings
    where site = ${site} and call_id = any(${callIds}) order by asked_at`;
}

/** Gives the question of each one deleted. */
export async function deleteAskings(sql: Sql, site: string, callIds: string[]): Promise<number[]> {
  const rows = await sql.rows<{ question_id: number }>`
    delete from askings where site = ${site} and call_id = any(${callIds}) returning question_id`;
  return rows.map((row) => row.question_id);
}
