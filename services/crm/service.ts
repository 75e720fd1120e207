import * as crm from '#libs/contracts/crm.ts';
import type { Service } from '#libs/service/service.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { answer, assistantToSave, detailsOf, greetingGiven } from './answer/answer.ts';
import { escalation, outboundCall } from './callbacks/jobs.ts';
import { escalate } from './callbacks/notices.ts';
import { ringBack } from './callbacks/outbound.ts';
import { promise, requestFrom } from './callbacks/promise.ts';
import { close, pageOfCallbacks } from './callbacks/queue.ts';
import { transfer } from './callbacks/transfer.ts';
import { MISSED_REPORTS, MissedReports } from './calls/poller.ts';
import { pageOfCalls, wholeCall } from './calls/read.ts';
import { dailyStatistics } from './calls/statistics.ts';
import { CallStore } from './calls/store.ts';
import { toolLogWriter } from './calls/tool-log.ts';
import { erase, expire, find, gather, pruneScratch } from './person.ts';
import { countActivity } from './sql/calls.ts';
import { mergeCustomer } from './sql/people.ts';

export function wire(service: Service): void {
  service.handle(crm.answerReception, (context, request) => answer(service, context, request));
  service.handle(crm.savedAssistant, assistantToSave);
  service.handle(crm.receptionGreeting, greetingGiven);
  service.handle(crm.callDetails, detailsOf);

  service.tool(crm.requestCallback, async (context, args) => promise(context, await requestFrom(context, args)));
  service.tool(crm.transferToPerson, transfer);
  service.job(escalation, escalate);
  service.job(outboundCall, ringBack);
  service.handle(crm.listCallbacks, pageOfCallbacks);
  service.handle(crm.closeCallback, close);

  const calls = new CallStore(service);
  const logTool = toolLogWriter(service);
  const missedReports = new MissedReports();
  service.consume(crm.callReports, (context, { data, at }) => calls.add(context, data, new Date(at)));
  service.consume(crm.toolLog, (_context, fact) => logTool(fact));
  service.poll(MISSED_REPORTS, (context) => missedReports.poll(context));
  service.handle(crm.listCalls, pageOfCalls);
  service.handle(crm.getCall, wholeCall);
  service.handle(crm.callStatistics, dailyStatistics);
  service.handle(crm.countCalls, ({ sql, site }, period) => countActivity(sql, site.id, period));

  service.consume(crm.customerMerges, (context, { id, data }) =>
    context.transaction(({ sql }) => mergeCustomer(sql, context.site.id, id, data.into)),
  );
  service.handle(crm.findCalls, find);
  service.handle(crm.erasePerson, erase);
  service.handle(crm.exportPerson, gather);
  service.handle(crm.expireTranscripts, expire);
  service.poll({ name: 'prune', everyMs: DAY_MS }, pruneScratch);
}
