import * as contract from '#libs/contracts/knowledge.ts';
import { seqBefore, toPage } from '#libs/db/page.ts';
import type { Service } from '#libs/service/service.ts';
import { erasePerson, exportPerson } from './person.ts';
import { addAnswer, settle } from './questions.ts';
import { Shelf } from './shelf.ts';
import { countOpen } from './sql/askings.ts';
import { listQuestions } from './sql/questions.ts';
import { search } from './tool.ts';

export function wire(service: Service): void {
  const shelf = new Shelf();

  service.tool(contract.searchKnowledgeBase, (context, args) => search(shelf, context, args));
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
