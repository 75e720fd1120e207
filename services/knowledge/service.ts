import * as contract from '#libs/contracts/knowledge.ts';
import type { Service } from '#libs/service/service.ts';
import { erasePerson, exportPerson } from './person.ts';
import { addAnswer, countUnanswered, pageOfQuestions, settle } from './questions.ts';
import { Shelf } from './shelf.ts';
import { search } from './tool.ts';

export function wire(service: Service): void {
  const shelf = new Shelf();

  service.tool(contract.searchKnowledgeBase, (context, args) => search(shelf, context, args));
  service.handle(contract.tryQuestion, async (context, { query }) => ({
    passages: (await shelf.libraryOf(context)).search(query),
  }));

  service.handle(contract.listQuestions, pageOfQuestions);
  service.handle(contract.addAnswer, addAnswer);
  service.handle(contract.answerQuestion, settle);
  service.handle(contract.dismissQuestion, settle);
  service.handle(contract.countQuestions, countUnanswered);

  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
