import { z } from 'zod';
import { byId, callId, flag, instant, nothing, pageOf, paging, period, text } from './fields.ts';
import { defineErase, defineExport } from './person.ts';
import { defineApi, defineRpc, defineTool } from './requests.ts';

const passages = z.array(z.object({ title: z.string(), text: z.string() }));

export const searchKnowledgeBase = defineTool('knowledge', 'search_knowledge_base', {
  line: 'reception',
  summary: 'Look up what the prompt does not say about the business.',
  args: z.object({
    query: text(500).describe('A heading, or a few words'),
    // The model knows what the search cannot, and it costs no further call.
    keywords: z
      .preprocess((value) => [value].flat().join(' ').slice(0, 500), z.string())
      .optional()
      .describe('Other words for it'),
  }),
  result: z.object({
    status: z.enum(['found', 'none']),
    passages: passages.optional(),
    topics: z.array(z.string()).optional(),
  }),
});

export const noteQuestion = defineTool('knowledge', 'note_question', {
  line: 'reception',
  speaks: true,
  summary: 'Use when you cannot answer a question about the business. It tells the caller.',
  args: z.object({ question: text(500).describe('Without personal details') }),
  result: z.object({ status: z.enum(['noted']) }),
});

export const noteLateQuestion = defineRpc('knowledge', 'note_late_question', {
  summary: "List a question that a call's report says went unanswered, unless that call has noted one.",
  callers: ['crm'],
  request: z.object({ call_id: callId, question: text(500) }),
  reply: nothing,
});

export const knowledgeForPrompt = defineRpc('knowledge', 'for_prompt', {
  summary: "The prompt's section on the business: its settings, and its knowledge whole or else as headings.",
  callers: ['crm'],
  request: nothing,
  reply: z.object({ text: z.string() }),
});

const questionStatus = z.enum(['open', 'answered', 'dismissed']);

export const question = z.object({
  id: z.string(),
  question: z.string(),
  own_wording: z.boolean().describe("Whether the owner worded it. A caller's wording is never shown to the model"),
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
  request: byId.extend({
    answer: text(2000),
    question: text(500).optional(),
    own_wording: flag.optional().describe("`question` is the owner's even if a caller said the same"),
  }),
  reply: question,
});

export const dismissQuestion = defineApi('knowledge', 'dismiss_question', {
  method: 'POST',
  path: 'questions/:id/dismiss',
  summary: 'Take a question off the list, and withdraw its answer if it has one.',
  request: byId,
  reply: question,
});

export const reopenQuestion = defineApi('knowledge', 'reopen_question', {
  method: 'POST',
  path: 'questions/:id/reopen',
  summary: 'Put a dismissed question back on the list.',
  request: byId,
  reply: question,
});

export const tryQuestion = defineApi('knowledge', 'try_question', {
  method: 'GET',
  path: 'knowledge',
  summary: 'The passages that a caller who asks `query` would get, best first.',
  request: z.object({ query: text(500) }),
  reply: z.object({ whole: z.boolean().describe('Whether the assistant has all of the knowledge at once'), passages }),
});

export const countQuestions = defineRpc('knowledge', 'count_questions', {
  summary: 'How many questions from a period are still unanswered.',
  callers: ['outreach'],
  request: period,
  reply: z.object({ unanswered: z.number() }),
});

export const erasePerson = defineErase('knowledge');
export const exportPerson = defineExport('knowledge');
