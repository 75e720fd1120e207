import * as contract from '#libs/contracts/knowledge.ts';
import { seqBefore, toPage } from '#libs/db/page.ts';
import type { Service } from '#libs/service/service.ts';
import { erasePerson, exportPerson } from './person.ts';
import { addAnswer, noteUnanswered, settle } from './questions.ts';
import { Shelf } from './shelf.ts';
import { countOpen } from './sql/askings.ts';
import { listQuestions } from './sql/questions.ts';

const FOUND =
  'Answer briefly, from these passages alone. If they do not answer the question, say so and offer a callback.';
const NONE =
  'Say that you do not know, and do not guess. If it concerns the business, offer a callback. ' +
  'Only if one of the topics plainly covers the question, first search once for that topic.';

export function wire(service: Service): void {
  const shelf = new Shelf();

  service.tool(contract.searchKnowledgeBase, async (context, { query, keywords }) => {
    const library = await shelf.libraryOf(context);
    const passages = library.search(query, keywords);
    if (passages.length > 0) return { status: 'found' as const, instruction: FOUND, passages };
    await noteUnanswered(context, query);
    return { status: 'none' as const, instruction: NONE, topics: library.topics };
  });
  service.handle(contract.tryQuestion, async (context, { query }) => ({
    passages: (await shelf.libraryOf(context)).search(query),
  }));

  service.handle(contract.listQuestions, async ({ sql, site }, { status, after, limit }) =>
    toPage(await listQuestions(sql, site.id, status, seqBefore(after), limit + 1), limit, ({ id }) => id),
  );
  service.handle(contract.addAnswer, addAnswer);
  service.handle(contract.answerQuestion, settle);
  service.handle(contract.dismissQuestion, settle);
  service.handle(contract.countQuestions, async ({ sql, site }, { from, until }) => ({
    unanswered: await countOpen(sql, site.id, from, until),
  }));

  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
