import * as contract from '#libs/contracts/outreach.ts';
import { followingMerges } from '#libs/service/merges.ts';
import type { Service } from '#libs/service/service.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { followBooking } from './bookings.ts';
import { showChoice, takeChoice } from './email/choice-page.ts';
import { emailCustomer, emailCustomerJob } from './email/customers.ts';
import { pageOfEmails } from './email/send.ts';
import { emailSignIn } from './email/sign-in.ts';
import { emailTeam, emailTeamJob } from './email/team.ts';
import { summariseCall } from './notices/call.ts';
import { deliverNotice } from './notices/deliver.ts';
import { sendSummary } from './notices/summary.ts';
import { erasePerson, exportPerson } from './person.ts';
import { sendCode } from './send-now.ts';
import { sendPin } from './send-pin.ts';
import { findConsent } from './sql/consents.ts';
import { deleteLogsBefore } from './sql/logs.ts';
import { moveCustomer } from './sql/person.ts';
import { markRead } from './sql/replies.ts';
import { answerJob, sendAnswer, writeText } from './texts/answers.ts';
import { setConsent } from './texts/consent.ts';
import { replanReminders, textCustomer, textCustomerJob } from './texts/customers.ts';
import { receiveFromTwilio } from './texts/hook.ts';
import { pageOfTexts } from './texts/log.ts';
import { markReplyRead, pageOfReplies } from './texts/replies.ts';
import { textTeam, textTeamJob } from './texts/team.ts';
import { pageOfDeliveries, redeliver, sendTestEvent } from './webhooks/api.ts';
import { deliver, deliverJob, queueDeliveries } from './webhooks/deliver.ts';

const LOG_MS = 30 * DAY_MS;

export function wire(service: Service): void {
  service.consume(contract.bookingFeed, followBooking);
  service.consume(contract.callFeed, summariseCall);
  service.consume(contract.noticeFeed, deliverNotice);
  service.handle(contract.sendCode, sendCode);

  service.job(emailCustomerJob, emailCustomer);
  service.job(emailTeamJob, emailTeam);
  service.handle(contract.emailSignIn, (context, request) => emailSignIn(service, context, request));
  service.handle(contract.emailChoicePage, showChoice);
  service.handle(contract.chooseEmails, takeChoice);
  service.handle(contract.listEmails, pageOfEmails);

  service.job(textCustomerJob, textCustomer);
  service.poll({ name: 'late-reminders', everyMs: MINUTE_MS, when: (site) => !!site.twilio }, replanReminders);
  service.job(textTeamJob, textTeam);
  service.handle(contract.twilioRequest, receiveFromTwilio);
  service.handle(contract.listReplies, pageOfReplies);
  service.handle(contract.markReplyRead, markReplyRead);
  service.consume(contract.inboxFeed, ({ sql, site, now }, { id }) => markRead(sql, site.id, id, now));
  service.handle(contract.writeText, writeText);
  service.job(answerJob, sendAnswer);
  service.handle(contract.sendPin, sendPin);
  service.handle(contract.setTextConsent, setConsent);
  service.handle(contract.textConsentOf, async ({ sql, site }, { phone }) => ({
    text_ok: (await findConsent(sql, site.id, phone))?.text_ok,
  }));
  service.handle(contract.listTexts, pageOfTexts);

  service.poll(
    {
      name: 'summary',
      task: 'Sending the daily summary',
      everyMs: MINUTE_MS,
      when: (site) => site.owner_notices?.summary_at !== undefined,
    },
    sendSummary,
  );

  service.consume(contract.webhookFeed, queueDeliveries);
  service.job(deliverJob, (context, { id }) => deliver(context, id, service.runtime.pace.retryDelaysMs));
  service.handle(contract.listDeliveries, pageOfDeliveries);
  service.handle(contract.retryDelivery, redeliver);
  service.handle(contract.testWebhook, sendTestEvent);

  service.poll({ name: 'prune', everyMs: DAY_MS }, ({ sql, site, now }) =>
    deleteLogsBefore(sql, site.id, new Date(now.getTime() - LOG_MS)),
  );
  service.consume(
    contract.mergeFeed,
    followingMerges(({ site }, { sql }, from, into) => moveCustomer(sql, site.id, from, into)),
  );
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
