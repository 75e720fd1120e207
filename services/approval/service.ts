import * as contract from '#libs/contracts/approval.ts';
import { followingMerges } from '#libs/service/merges.ts';
import type { Service } from '#libs/service/service.ts';
import { postNotice, postNoticeJob, postWord, postWordJob, queueNotice, queueWord } from './announce.ts';
import { blankMessage, blankMessageJob, erasePerson, exportPerson } from './person.ts';
import { queueApproval, showApproval, showApprovalJob } from './show-approval.ts';
import { receive } from './slack/http.ts';
import { keepSocketsOpen } from './slack/sockets.ts';
import { moveMessages } from './sql/messages.ts';

export function wire(service: Service): void {
  const { sites } = service.runtime;

  service.handle(contract.slackRequest, (context, request) => receive(service, context, request));
  keepSocketsOpen(service);
  // Loading Bolt takes a quarter of a second, which the first visitor should not have to wait.
  if (sites.all().some(({ slack, door }) => slack && door)) service.background(import('@slack/bolt'));

  service.consume(contract.approvalFeed, queueApproval);
  service.job(showApprovalJob, showApproval);
  service.consume(contract.wordFeed, queueWord);
  service.job(postWordJob, postWord);
  service.consume(contract.noticeFeed, queueNotice);
  service.job(postNoticeJob, postNotice);

  service.consume(
    contract.mergeFeed,
    followingMerges(({ site }, { sql }, from, into) => moveMessages(sql, site.id, from, into)),
  );
  service.handle(contract.erasePerson, erasePerson);
  service.job(blankMessageJob, blankMessage);
  service.handle(contract.exportPerson, exportPerson);
}
