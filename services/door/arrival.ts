import type { Site } from '#libs/config/site.ts';
import { doorOf } from '#libs/config/sites.ts';
import { approvalCarriedOut } from '#libs/contracts/events/door.ts';
import { nameFit } from '#libs/names/match.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { teamNotice } from './change-visit.ts';
import type { Visit } from './rules/visit.ts';

/** Where the host hears, if the name fits just one of the site's hosts. */
function addressOf(site: Site, host: string): string | undefined {
  const fitting = (fit: string) => Object.entries(doorOf(site).hosts).filter(([name]) => nameFit(host, name) === fit);
  return [fitting('exact'), fitting('alike')].find((hosts) => hosts.length === 1)?.[0]?.[1];
}

/** Tells the approver and the host what came of a grant, once the opener has been asked. */
export function announceOpening(transaction: Transaction, site: Site, visit: Visit): void {
  const { call_id, approval_id, opening, host, visitor } = visit;
  if (approval_id && opening) transaction.emit(approvalCarriedOut, approval_id, { opening }, { call_id });
  if (!host) return;
  const what = opening === 'accepted' ? 'has been let in' : 'is outside, as the door did not open';
  const notice = teamNotice(`A visitor for ${host}`, `${visitor ?? 'Your guest'} ${what}.`);
  const person = addressOf(site, host);
  transaction.notify(person ? { ...notice, to: [...notice.to, { person }] } : notice, { call_id });
}
