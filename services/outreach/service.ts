import * as contract from '#libs/contracts/outreach.ts';
import type { Service } from '#libs/service/service.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { followBooking } from './bookings.ts';
import { sendSummary } from './notices/summary.ts';
import { erasePerson, exportPerson } from './person.ts';
import { findConsent } from './sql/consents.ts';
import { deleteLogsBefore } from './sql/logs.ts';
import { moveCustomer } from './sql/person.ts';
import { setConsent } from './texts/consent.ts';
import { textCustomer, textCustomerJob } from './texts/customers.ts';
import { pageOfTexts } from './texts/log.ts';
import { receiveFromTwilio } from './texts/replies.ts';
import { textSender } from './texts/send.ts';
import { queueTeamTexts, textTeam, textTeamJob } from './texts/team.ts';
import { pageOfDeliveries, redeliver, sendTestEvent } from './webhooks/api.ts';
import { deliver, deliverJob, queueDeliveries } from './webhooks/deliver.ts';

const LOG_MS = 30 * DAY_MS;

export function wire(service: Service): void {
  const send = textSender(service.runtime);

  service.consume(contract.bookingFeed, followBooking);
  service.job(textCustomerJob, (context, text) => textCustomer(send, context, text));
  service.consume(contract.noticeFeed, queueTeamTexts);
  service.job(textTeamJob, (context, text) => textTeam(send, context, text));
  service.handle(contract.twilioRequest, receiveFromTwilio);
  service.handle(contract.setTextConsent, setConsent);
  service.handle(contract.textConsentOf, async ({ sql, site }, { phone }) => ({
    text_ok: (await findConsent(sql, site.id, phone))?.text_ok,
  }));
  service.handle(contract.listTexts, pageOfTexts);

  service.poll(
    { name: 'summary', everyMs: MINUTE_MS, when: (site) => site.owner_notices?.summary_at !== undefined },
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
  service.consume(contract.mergeFeed, ({ sql, site }, { id, data }) => moveCustomer(sql, site.id, id, data.into));
  service.handle(contract.erasePerson, erasePerson);
  service.handle(contract.exportPerson, exportPerson);
}
