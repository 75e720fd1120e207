import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { type Channels, noticeRaised } from '#libs/contracts/events/shared.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { fullTime } from '#libs/time/written.ts';
import { type Callback, markEscalated } from '../sql/callbacks.ts';
import { about } from './jobs.ts';
import { callbackUnheard } from './problems.ts';
import { chooseTeam, onCallOf } from './teams.ts';

function together(all: Channels[]): Channels {
  return {
    slack: all.some(({ slack }) => slack),
    discord: all.some(({ discord }) => discord),
    sms: [...new Set(all.flatMap(({ sms }) => sms))],
  };
}

/** Who should have heard of a pressing callback and will not, in words for an alert. */
function missedBy(site: Site, channels: Channels, urgent: boolean, overdue: boolean): string | undefined {
  const reachesNobody = !channels.slack && !channels.discord && channels.sms.length === 0;
  if ((urgent || overdue) && reachesNobody)
    return 'and no channel to say so on. Add slack, discord, or twilio and on_call.';
  if (urgent && receptionOf(site).on_call && !site.twilio) return 'and on_call was not paged. Add twilio.';
  return undefined;
}

/** Tells the callback's team. An urgent one also pages the on-call number, and an overdue one goes further up. */
export function tellTeam(
  context: Context,
  transaction: Transaction,
  callback: Callback,
  news: 'New' | 'Updated' | 'Overdue',
): void {
  const { site } = context;
  const { id, name, phone, reason, urgent, due_at } = callback;
  const { notify, escalate } = chooseTeam(site, callback.team);
  const channels = together([notify, ...(urgent ? [onCallOf(site)] : []), ...(news === 'Overdue' ? [escalate] : [])]);
  const title = `${news} ${urgent ? 'URGENT ' : ''}callback for ${callback.team}`;
  // The reason comes last, as a long text may be cut.
  const text = `${name ?? 'A caller'}, ${phone}. Due ${fullTime(due_at, site)}.\n${reason}`;
  transaction.emit(noticeRaised, id, { channels, title, text, urgent }, about(callback));

  const missed = missedBy(site, channels, urgent, news === 'Overdue');
  if (missed) transaction.raise(callbackUnheard, { title, missed, concerns: id, ...about(callback) });
}

export async function escalate(context: Context, { id }: { id: string }): Promise<void> {
  await context.transaction(async (transaction) => {
    const overdue = await markEscalated(transaction.sql, context.site.id, id, context.now);
    if (overdue) tellTeam(context, transaction, overdue, 'Overdue');
  });
}
