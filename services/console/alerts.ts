import { type Alert, alertFeed } from '#libs/contracts/console.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { workParked } from '#libs/contracts/problems.ts';
import type { Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { pushJob, queuePush } from './push/send.ts';
import { clearAlert, deleteAlertsBefore, raiseAlert, resolveAlert, selectAlerts, unclearAlert } from './sql/alerts.ts';

// A problem that has been quiet this long is dropped.
const KEPT_MS = 30 * DAY_MS;

export async function logAlert(context: Context, fact: FactOf<(typeof alertFeed.types)[number]>): Promise<void> {
  const { sql, site } = context;
  if (fact.type === 'alert.resolved') return resolveAlert(sql, fact);
  // Failing to store an alert raises one, which would fail and raise the next.
  const { step, kind, message } = fact.data;
  if (step === alertFeed.name || kind === workParked.name) return;
  await deleteAlertsBefore(sql, site.id, new Date(Date.parse(fact.at) - KEPT_MS));
  const tag = await context.transaction(({ sql }) => raiseAlert(sql, fact));
  if (!tag || step === pushJob.name) return;
  await queuePush(context, {
    topic: 'warnings',
    title: 'Needs attention',
    body: message,
    page: 'today',
    tag,
    urgent: false,
  });
}

export async function listAlerts({ sql, site, now }: Context, { limit }: { limit: number }): Promise<Page<Alert>> {
  return { items: await selectAlerts(sql, site.id, now, limit), next: null };
}

export async function dismissAlert({ sql, site }: Context, { id }: { id: string }): Promise<void> {
  if (!(await clearAlert(sql, site.id, id))) throw new Failure('not_found', 'There is no such alert.');
}

export async function restoreAlert({ sql, site }: Context, { id }: { id: string }): Promise<void> {
  if (!(await unclearAlert(sql, site.id, id))) throw new Failure('not_found', 'There is no such alert.');
}
