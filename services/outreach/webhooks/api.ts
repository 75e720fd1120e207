import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { existing, Failure } from '#libs/contracts/failure.ts';
import type { Delivery, listDeliveries } from '#libs/contracts/outreach.ts';
import { newestFirst, type Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { deliveriesBefore, reopenDelivery } from '../sql/deliveries.ts';
import { deliverJob, webhookNamed } from './deliver.ts';
import { type Answer, postEvent } from './post.ts';

export function pageOfDeliveries(
  { sql, site }: Context,
  { status, ...paging }: z.output<typeof listDeliveries.request>,
): Promise<Page<Delivery>> {
  return newestFirst('seq', paging, (seq, limit) => deliveriesBefore(sql, site.id, { seq, limit, status }));
}

export function redeliver(context: Context, { id }: { id: string }): Promise<Delivery> {
  return context.transaction(async (transaction) => {
    const delivery = existing(await reopenDelivery(transaction.sql, context.site.id, id), 'delivery');
    transaction.schedule(deliverJob, id, { id });
    return delivery;
  });
}

export async function sendTestEvent({ site, now }: Context, { name }: { name: string }): Promise<Answer> {
  const webhook = webhookNamed(site, name);
  if (!webhook) {
    const names = Object.keys(site.webhooks).join(', ') || 'none';
    throw new Failure('not_found', `There is no webhook named ${name}. The site file has: ${names}.`);
  }
  return postEvent(webhook, `msg_${randomUUID()}`, { type: 'webhook.tested', timestamp: now, data: { site: site.id } });
}
