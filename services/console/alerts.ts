import { type Alert, alertFeed } from '#libs/contracts/console.ts';
import type { alertRaised } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { PARKED } from '#libs/contracts/parked.ts';
import type { Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { clearAlert, clearStillTrying, foldAlert, selectAlerts } from './sql/alerts.ts';

export async function logAlert({ sql }: Context, fact: FactOf<typeof alertRaised>): Promise<void> {
  const { step, message } = fact.data;
  // Failing to store an alert raises one, which would fail and raise the next.
  if (step === alertFeed.name) return;
  // Parked work has a list of its own, and is no longer being tried.
  await (message.startsWith(PARKED) ? clearStillTrying(sql, fact) : foldAlert(sql, fact));
}

export async function listAlerts({ sql, site }: Context, { limit }: { limit: number }): Promise<Page<Alert>> {
  return { items: await selectAlerts(sql, site.id, limit), next: null };
}

export async function dismissAlert({ sql, site }: Context, { id }: { id: string }): Promise<void> {
  if (!(await clearAlert(sql, site.id, id))) throw new Failure('not_found', 'There is no such alert.');
}
