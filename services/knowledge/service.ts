import * as knowledge from '#libs/contracts/knowledge.ts';
import { seqBefore, toPage } from '#libs/db/page.ts';
import type { Service } from '#libs/service/service.ts';
import { addAnswer, erase, noteUnanswered, settle } from './questions.ts';
import { Shelf } from './shelf.ts';
import { askingsOnCalls, countOpen } from './sql/askings.ts';
import { listQuestions } from './sql/questions.ts';

const FOUND =
  'Answer briefly, from these passages alone. If they do not answer the question, say so and offer a callback.';
const NONE =
  'Say that you do not know, and do not guess. If it concerns the business, offer a callback. ' +
  'Only if one of the topics plainly covers the question, first search once for that topic.';

export function wire(service: Service): void {
  const shelf = new Shelf();

  service.tool(knowledge.searchKnowledgeBase, async (context, { query, keywords }) => {
    const library = await shelf.libraryOf(context);
    const passages = library.search(query, keywords);
    if (passages.length > 0) return { status: 'found' as const, instruction: FOUND, passages };
    await noteUnanswered(context, query);
    return { status: 'none' as const, instruction: NONE, topics: library.topics };
  });
  service.handle(knowledge.tryQuestion, async (context, { query }) => ({
    passages: (await shelf.libraryOf(context)).search(query),
  }));

  service.handle(knowledge.listQuestions, async ({ sql, site }, { status, after, limit }) =>
    toPage(await listQuestions(sql, site.id, status, seqBefore(after), limit + 1), limit, ({ id }) => id),
  );
  service.handle(knowledge.addAnswer, addAnswer);
  service.handle(knowledge.answerQuestion, settle);
  service.handle(knowledge.dismissQuestion, settle);
  service.handle(knowledge.countQuestions, async ({ sql, site }, { from, until }) => ({
    unanswered: await countOpen(sql, site.id, from, until),
  }));

  service.handle(knowledge.erasePerson, erase);
  service.handle(knowledge.exportPerson, async ({ sql, site }, { call_ids }) => ({
    questions: await askingsOnCalls(sql, site.id, call_ids),
  }));
}
