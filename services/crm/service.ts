import * as contract from '#libs/contracts/crm.ts';
import type { Service } from '#libs/service/service.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { answer, detailsOf, greetingsGiven, previewAssistant } from './answer/answer.ts';
import { copyBlocklist } from './answer/blocklist.ts';
import { startOfChat } from './answer/chats.ts';
import { assistantToSave, followSettingsChange } from './answer/saved.ts';
import { escalationJob, outboundCallJob } from './callbacks/jobs.ts';
import { escalate } from './callbacks/notices.ts';
import { ringBack } from './callbacks/outbound.ts';
import { requestCallback } from './callbacks/promise.ts';
import { closeCallback, pageOfCallbacks } from './callbacks/queue.ts';
import { transfer } from './callbacks/transfer.ts';
import { MISSED_REPORTS, MissedReports } from './calls/poller.ts';
import { pageOfCalls, wholeCall } from './calls/read.ts';
import { countCalls, dailyStatistics } from './calls/statistics.ts';
import { callWriter } from './calls/store.ts';
import { toolLogWriter } from './calls/tool-log.ts';
import { closeItem, reopenItem } from './inbox/close.ts';
import { pageOfInbox } from './inbox/list.ts';
import { leaveMessage } from './inbox/message.ts';
import { listText } from './inbox/texts.ts';
import { followMerge } from './merges.ts';
import { erasePerson, exportPerson, findCalls, previewErasure } from './person.ts';
import { expireTranscripts, pruneWorkingNotes } from './retention.ts';
import { latestAnswered } from './sql/answers.ts';

export function wire(service: Service): void {
  service.handle(contract.answerReception, (context, request) => answer(service, context, request));
  service.consume(contract.blocklistFeed, copyBlocklist);
  // No fact tells of the blocks that an older release stored.
  service.poll({ name: 'blocklist', everyMs: DAY_MS, when: (site) => !!site.reception }, copyBlocklist);
  service.handle(contract.previewAssistant, previewAssistant);
  service.handle(contract.savedAssistant, assistantToSave);
  service.consume(contract.settingsFeed, followSettingsChange);
  service.handle(contract.receptionGreeting, greetingsGiven);
  service.handle(contract.callDetails, detailsOf);
  service.handle(contract.startOfChat, startOfChat);
  service.handle(contract.listAnswered, async ({ sql, site }) => ({
    items: await latestAnswered(sql, site.id, 10),
    next: null,
  }));

  service.tool(contract.requestCallback, requestCallback);
  service.tool(contract.transferToPerson, transfer);
  service.job(escalationJob, escalate);
  service.job(outboundCallJob, ringBack);
  service.handle(contract.listCallbacks, pageOfCallbacks);
  service.handle(contract.closeCallback, closeCallback);

  service.tool(contract.takeMessage, leaveMessage);
  service.consume(contract.textFeed, listText);
  service.handle(contract.listInbox, pageOfInbox);
  service.handle(contract.closeInboxItem, closeItem);
  service.handle(contract.reopenInboxItem, reopenItem);

  const missedReports = new MissedReports();
  service.consume(contract.reportFeed, callWriter());
  service.consume(contract.toolFeed, toolLogWriter(service));
  service.poll(MISSED_REPORTS, (context) => missedReports.poll(context));
  service.handle(contract.listCalls, pageOfCalls);
  service.handle(contract.getCall, wholeCall);
  service.handle(contract.callStatistics, dailyStatistics);
  service.handle(contract.countCalls, countCalls);

  service.consume(contract.mergeFeed, followMerge);
  service.handle(contract.findCalls, findCalls);
  service.handle(contract.previewErasure, previewErasure);
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
  service.handle(contract.expireTranscripts, expireTranscripts);
  service.poll({ name: 'prune', everyMs: DAY_MS }, pruneWorkingNotes);
}
