import * as approval from '#libs/contracts/approval.ts';
import type { Service } from '#libs/service/service.ts';
import { postNotice, postNoticeJob, postWord, postWordJob, queueNotice, queueWord } from './announce.ts';
import { blankMessage, blankMessageJob, erase } from './person.ts';
import { queueApproval, showApproval, showApprovalJob } from './show-approval.ts';
import { receive } from './slack/http.ts';
import { keepSocketsOpen } from './slack/sockets.ts';
import { messagesAbout, moveMessages } from './sql/messages.ts';

export function wire(service: Service): void {
  const { sites, publicUrl } = service.runtime;

  service.handle(approval.slackRequest, (context, request) => receive(service, context, request));
  keepSocketsOpen(service);
  // Loading Bolt takes a quarter of a second, which the first visitor should not have to wait.
  if (sites.all().some(({ slack, door }) => slack && door)) service.background(import('@slack/bolt'));

  service.consume(approval.approvalFeed, queueApproval);
  service.job(showApprovalJob, showApproval);
  service.consume(approval.wordFeed, queueWord);
  service.job(postWordJob, postWord);
  service.consume(approval.noticeFeed, queueNotice);
  service.job(postNoticeJob, (context, notice) => postNotice(context, notice, publicUrl));

  service.consume(approval.mergeFeed, ({ sql, site }, { id, data }) => moveMessages(sql, site.id, id, data.into));
  service.handle(approval.erasePerson, erase);
  service.job(blankMessageJob, blankMessage);
  service.handle(approval.exportPerson, async ({ sql, site }, person) => ({
    slack_messages: await messagesAbout(sql, site.id, person),
  }));
}
