import { hash } from 'node:crypto';
import { Failure } from '#libs/contracts/failure.ts';
import type { Period } from '#libs/contracts/fields.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { termsOf } from './search/terms.ts';
import { countOpen, insertAsking } from './sql/askings.ts';
import { insertAnswer, listQuestions, type Question, raiseAnswersVersion, settleQuestion } from './sql/questions.ts';

// Once it is answered, a question is shown to the model on other people's calls.
const CONTACT_DETAILS = /\S+@\S+|\+?\(?\d(?:[\s().-]*\d){6,}/g;

function keyOf(question: string): string {
  const stems = new Set(termsOf(question).flatMap(({ kind, key }) => (kind === 'phrase' ? [] : key)));
  return hash('sha256', [...stems].sort().join(), 'base64url');
}

/** Puts a question on the owner's list. */
export async function noteUnanswered(context: ToolContext, query: string): Promise<void> {
  const words = query.replace(CONTACT_DETAILS, '…');
  if (termsOf(words).length === 0) return;
  const asking = { key: keyOf(words), call_id: context.call.id, words, asked_at: context.now };
  await insertAsking(context.sql, context.site.id, asking);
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
  return change(context, 'answered', (sql) => insertAnswer(sql, context.site.id, question, keyOf(question), answer));
}

/** Answers a question, or with no answer dismisses it. */
export function settle(
  context: Context,
  request: { id: string; answer?: string; question?: string },
): Promise<Question> {
  const id = /^\d{1,15}$/.test(request.id) ? Number(request.id) : 0;
  return change(context, request.answer ? 'answered' : 'dismissed', async (sql) => {
    await settleQuestion(sql, context.site.id, id, request);
    return id;
  });
}
