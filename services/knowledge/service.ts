import * as contract from '#libs/contracts/knowledge.ts';
import type { Service } from '#libs/service/service.ts';
import { KnowledgeCache } from './cache.ts';
import { erasePerson, exportPerson } from './person.ts';
import { addAnswer, countUnanswered, noteFromReport, pageOfQuestions, reopen, settle } from './questions.ts';
import { note, search } from './tools.ts';

export function wire(service: Service): void {
  const cache = new KnowledgeCache();

  service.handle(contract.knowledgeForPrompt, async (context) => ({ text: (await cache.of(context)).prompt }));
  service.tool(contract.searchKnowledgeBase, async (context, args) => search(await cache.of(context), args));
  service.handle(contract.tryQuestion, async (context, { query }) => {
    const knowledge = await cache.of(context);
    return { whole: knowledge.isWhole, passages: await knowledge.search(query) };
  });

  service.tool(contract.noteQuestion, note);
  service.handle(contract.noteLateQuestion, noteFromReport);
  service.handle(contract.listQuestions, pageOfQuestions);
  service.handle(contract.addAnswer, addAnswer);
  service.handle(contract.answerQuestion, settle);
  service.handle(contract.dismissQuestion, settle);
  service.handle(contract.reopenQuestion, reopen);
  service.handle(contract.countQuestions, countUnanswered);

  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
