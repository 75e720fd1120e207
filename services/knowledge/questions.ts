import { hash } from 'node:crypto';
import { Failure } from '#libs/contracts/failure.ts';
import type { Period } from '#libs/contracts/fields.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { stemOf } from './passage-index.ts';
import { askingsOnCalls, countOpen, insertAsking } from './sql/askings.ts';
import {
  insertAnswer,
  listQuestions,
  type Question,
  raiseAnswersVersion,
  rekeyQuestion,
  reopenQuestion,
  settleQuestion,
} from './sql/questions.ts';

// Viewers can read the list, and it outlives the call.
const CONTACT_DETAILS = /\S+@\S+|\+?\(?\d(?:[\s().-]*\d){6,}/g;
// "Do you build koi ponds?" and "can you build a koi pond" are one question. Any other word may change the answer.
const OPENING_OR_ARTICLE = /^\W*(?:do|does|can|could|will|would)\b|\b(?:an?|the)\b/gi;

/** Empty if the question has no words. */
function keyOf(question: string): string {
  const stems = question
    .replace(OPENING_OR_ARTICLE, '')
    .match(/[\p{L}\p{N}]+/gu)
    ?.map(stemOf);
  return stems ? hash('sha256', stems.join(' '), 'base64url') : '';
}

/** Puts a question on the owner's list. */
export async function noteAsking({ sql, site, now }: Context, call_id: string, question: string): Promise<void> {
  const words = question.replace(CONTACT_DETAILS, '…');
  const key = keyOf(words);
  if (key) await insertAsking(sql, site.id, { key, call_id, words, asked_at: now });
}

/** The report's wording differs from the tool's, so it counts only for a call that noted nothing. */
export async function noteFromReport(context: Context, request: { call_id: string; question: string }): Promise<void> {
  const noted = await askingsOnCalls(context.sql, context.site.id, [request.call_id]);
  if (noted.length === 0) await noteAsking(context, request.call_id, request.question);
}

export function pageOfQuestions(
  { sql, site }: Context,
  { status, ...paging }: Paging & Pick<Question, 'status'>,
): Promise<Page<Question>> {
  return newestFirst('id', paging, (before, limit) => listQuestions(sql, site.id, status, before, limit));
}

export async function countUnanswered(
  { sql, site }: Context,
  { from, until }: Period,
): Promise<{ unanswered: number }> {
  return { unanswered: await countOpen(sql, site.id, from, until) };
}

/** Makes a change that every replica must index, and gives the question as it then stands. */
function change(context: Context, status: Question['status'], write: (sql: Sql) => Promise<number>): Promise<Question> {
  return context.transaction(async ({ sql }) => {
    const id = await write(sql);
    const [question] = await listQuestions(sql, context.site.id, status, id + 1, 1);
    if (question?.id !== String(id)) throw new Failure('not_found', 'There is no such question.');
    await raiseAnswersVersion(sql, context.site.id);
    return question;
  });
}

export function addAnswer(
  context: Context,
  { question, answer }: { question: string; answer: string },
): Promise<Question> {
  return change(context, 'answered', (sql) =>
    insertAnswer(sql, context.site.id, question, keyOf(question) || null, answer),
  );
}

/** Zero is no question's. */
function numberOf(id: string): number {
  return /^\d{1,15}$/.test(id) ? Number(id) : 0;
}

/** Answers a question, or with no answer dismisses it. */
export function settle(
  context: Context,
  request: { id: string; answer?: string; question?: string; own_wording?: boolean },
): Promise<Question> {
  const id = numberOf(request.id);
  return change(context, request.answer ? 'answered' : 'dismissed', async (sql) => {
    await settleQuestion(sql, context.site.id, id, request);
    if (request.question) await rekeyQuestion(sql, context.site.id, id, keyOf(request.question) || null);
    return id;
  });
}

export function reopen(context: Context, request: { id: string }): Promise<Question> {
  const id = numberOf(request.id);
  return change(context, 'open', async (sql) => {
    await reopenQuestion(sql, context.site.id, id);
    return id;
  });
}
