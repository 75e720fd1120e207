import type { z } from 'zod';
import type { question } from '#libs/contracts/knowledge.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Passage } from '../passages/passages.ts';

export type Question = z.output<typeof question>;

export function listQuestions(
  sql: Sql,
  site: string,
  status: Question['status'],
  before: number,
  limit: number,
): Promise<Question[]> {
  return sql.rows`
    select q.id::text, coalesce(q.wording, a.words, '') as question, q.wording is not null as own_wording, q.status, q.answer,
           a.times_asked, a.last_asked_at, a.last_call_id
    from questions q, lateral (
      select (array_agg(words order by asked_at))[1] as words, count(*) as times_asked, max(asked_at) as last_asked_at,
             (array_agg(call_id order by asked_at desc))[1] as last_call_id
      from askings where question_id = q.id) a
    where q.site = ${site} and q.status = ${status} and q.id < ${before}
    order by q.id desc limit ${limit}`;
}

/** A caller's wording finds an answer, but only the owner's is its title. */
export function listAnswers(sql: Sql, site: string): Promise<Passage[]> {
  return sql.rows`
    select coalesce(wording, '') as title, answer as text,
           (select words from askings where question_id = q.id and wording is null order by asked_at limit 1) as "foundBy"
    from questions q where site = ${site} and status = 'answered' order by id desc`;
}

export async function insertAnswer(
  sql: Sql,
  site: string,
  wording: string,
  key: string | null,
  answer: string,
): Promise<number> {
  const { id } = await sql.one<{ id: number }>`
    insert into questions (site, key, status, wording, answer) values (${site}, ${key}, 'answered', ${wording}, ${answer})
    on conflict (site, key) do update set status = 'answered', wording = excluded.wording, answer = excluded.answer
    returning id`;
  return id;
}

/** Answers a question, or with no answer dismisses it. Wording that only repeats a caller's is not the owner's own. */
export async function settleQuestion(
  sql: Sql,
  site: string,
  id: number,
  { answer, question, own_wording = false }: { answer?: string; question?: string; own_wording?: boolean },
): Promise<void> {
  await sql.run`
    update questions
    set status = ${answer === undefined ? 'dismissed' : 'answered'}, answer = ${answer},
        wording = case when not ${own_wording} and exists (select from askings where question_id = ${id} and words = ${question})
                       then null else coalesce(${question}, wording) end
    where site = ${site} and id = ${id}`;
}

export async function reopenQuestion(sql: Sql, site: string, id: number): Promise<void> {
  await sql.run`update questions set status = 'open' where site = ${site} and id = ${id} and status = 'dismissed'`;
}

/** Later askings go by a question's new wording, unless another question has it. */
export async function rekeyQuestion(sql: Sql, site: string, id: number, key: string | null): Promise<void> {
  await sql.run`
    update questions
    set key = case when not exists (select from questions where site = ${site} and key = ${key} and id <> ${id}) then ${key} end
    where site = ${site} and id = ${id}`;
}

/** Of questions whose askings were erased, keeps only what the owner wrote. */
export async function forgetUnasked(sql: Sql, site: string, ids: number[]): Promise<void> {
  await sql.run`
    update questions q set key = null
    where site = ${site} and id = any(${ids}) and not exists (select from askings where question_id = q.id)`;
  await sql.run`delete from questions where site = ${site} and id = any(${ids}) and key is null and status <> 'answered'`;
}

export async function answersVersion(sql: Sql, site: string): Promise<number> {
  return (await sql.first<{ version: number }>`select version from answer_versions where site = ${site}`)?.version ?? 0;
}

export async function raiseAnswersVersion(sql: Sql, site: string): Promise<void> {
  await sql.run`
    insert into answer_versions values (${site}, 1)
    on conflict (site) do update set version = answer_versions.version + 1`;
}
