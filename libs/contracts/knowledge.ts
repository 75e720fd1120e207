import { z } from 'zod';
import { byId, instant, pageOf, paging, period, text } from './fields.ts';
import { defineErase, defineExport } from './person.ts';
import { defineApi, defineRpc, defineTool } from './requests.ts';

const passages = z.array(z.object({ title: z.string(), text: z.string() }));

export const searchKnowledgeBase = defineTool('knowledge', 'search_knowledge_base', {
  line: 'reception',
  summary: 'Look up prices, services, hours and policies. Use it for every question about the business.',
  args: z.object({
    query: text(500).describe("The caller's question in a few words, without their name or story"),
    // The model knows what the search cannot, and it costs no further call.
    keywords: z
      .preprocess((value) => [value].flat().join(' ').slice(0, 500), z.string())
      .optional()
      .describe('A few plain words that the business might use for it, such as "hybrid" for a Prius'),
  }),
  result: z.object({
    status: z.enum(['found', 'none']),
    passages: passages.optional(),
    topics: z.array(z.string()).optional(),
  }),
});

const questionStatus = z.enum(['open', 'answered', 'dismissed']);

export const question = z.object({
  id: z.string(),
  question: z.string(),
  status: questionStatus,
  answer: z.string().nullable(),
  times_asked: z.number().describe('On how many calls it went unanswered'),
  last_asked_at: instant.nullable(),
  last_call_id: z.string().nullable(),
});

export const listQuestions = defineApi('knowledge', 'list_questions', {
  method: 'GET',
  path: 'questions',
  summary: 'Questions that the assistant could not answer, newest first. `status` is `open` unless given.',
  request: z.object({ ...paging, status: questionStatus.default('open') }),
  reply: pageOf(question),
});

export const addAnswer = defineApi('knowledge', 'add_answer', {
  method: 'POST',
  path: 'questions',
  summary: 'Answer a question before anyone asks it.',
  request: z.object({ question: text(500), answer: text(2000) }),
  reply: question,
});

export const answerQuestion = defineApi('knowledge', 'answer_question', {
  method: 'POST',
  path: 'questions/:id/answer',
  summary: 'Give or change the answer that the next caller gets. `question` rewords the question.',
  request: byId.extend({ answer: text(2000), question: text(500).optional() }),
  reply: question,
});

export const dismissQuestion = defineApi('knowledge', 'dismiss_question', {
  method: 'POST',
  path: 'questions/:id/dismiss',
  summary: 'Take a question off the list, and withdraw its answer if it has one.',
  request: byId,
  reply: question,
});

export const tryQuestion = defineApi('knowledge', 'try_question', {
  method: 'GET',
  path: 'knowledge',
  summary: 'The passages that a caller who asks `query` would get. Nothing is listed as unanswered.',
  request: z.object({ query: text(500) }),
  reply: z.object({ passages }),
});

export const countQuestions = defineRpc('knowledge', 'count_questions', {
  summary: 'How many questions from a period are still unanswered.',
  callers: ['outreach'],
  request: period,
  reply: z.object({ unanswered: z.number() }),
});

export const erasePerson = defineErase('knowledge');
export const exportPerson = defineExport('knowledge');
