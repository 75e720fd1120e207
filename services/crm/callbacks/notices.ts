import { channelsIn } from '#libs/config/channels.ts';
import { channelsOf, type Role } from '#libs/config/roles.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { fullTime } from '#libs/time/written.ts';
import { type Callback, markEscalated } from '../sql/callbacks.ts';
import { about } from './jobs.ts';
import { withExtension } from './number.ts';
import { callbackUnheard } from './problems.ts';
import { isOpen } from './schedule.ts';
import { teamNamed } from './teams.ts';

/** Who should have heard of a pressing callback and will not, in words for an alert. */
function missedBy(site: Site, to: Role[], urgent: boolean, overdue: boolean): string | undefined {
  const reachesNobody = channelsIn(channelsOf(site, to)).length === 0;
  if ((urgent || overdue) && reachesNobody)
    return 'and no channel to say so on. Ring the caller, and set up email, texts or chat for the team.';
  if (urgent && receptionOf(site).on_call && !site.twilio) return 'and on_call was not paged, as texts are not set up.';
  return undefined;
}

/** Tells the callback's team. An urgent one also pages the on-call number, and an overdue one goes further up. */
export function tellTeam(
  context: Context,
  transaction: Transaction,
  callback: Callback,
  news: 'New' | 'Updated' | 'Overdue',
): void {
  const { site, now } = context;
  const { id, name, phone, reason, urgent, due_at } = callback;
  const { name: team, staffed } = teamNamed(site, callback.team);
  const to: Role[] = [{ team }];
  if (urgent) to.push('on_call');
  if (news === 'Overdue') to.push({ above: team });
  const title = `${news} ${urgent ? 'URGENT ' : ''}callback for ${callback.team}`;
  // The reason comes last, as a long text may be cut.
  const text = `${name ?? 'A caller'}, ${withExtension(callback)}. Due ${fullTime(due_at, site)}.\n${reason}`;
  // A team that works through the quiet hours has a promise to keep in them.
  const at_once = isOpen(staffed, now);
  transaction.notify({ to, topic: 'inbox', title, text, urgent, at_once, phone }, about(callback));

  const missed = missedBy(site, to, urgent, news === 'Overdue');
  if (missed) transaction.raise(callbackUnheard, { title, missed, concerns: id, ...about(callback) });
}

export async function escalate(context: Context, { id }: { id: string }): Promise<void> {
  await context.transaction(async (transaction) => {
    const overdue = await markEscalated(transaction.sql, context.site.id, id, context.now);
    if (overdue) tellTeam(context, transaction, overdue, 'Overdue');
  });
}
