import { type Channels, noticeRaised } from '#libs/contracts/events/shared.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { atSite } from '../site-time.ts';
import { type Callback, markEscalated } from '../sql/callbacks.ts';
import { about } from './jobs.ts';
import { chooseTeam, onCallOf } from './teams.ts';

function together(all: Channels[]): Channels {
  return {
    slack: all.some(({ slack }) => slack),
    discord: all.some(({ discord }) => discord),
    sms: [...new Set(all.flatMap(({ sms }) => sms))],
  };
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
  const text = `${name ?? 'A caller'}, ${phone}. Due ${atSite(site, due_at)}.\n${reason}`;
  transaction.emit(noticeRaised, id, { channels, title, text, urgent }, about(callback));
  const heard =
    (channels.slack && site.slack) || (channels.discord && site.discord) || (channels.sms[0] && site.twilio);
  if (!heard && (urgent || news === 'Overdue')) {
    context.alert('callback', `${title}, and no channel to say so on. Add slack, discord, or twilio and on_call.`);
  }
}

export async function escalate(context: Context, { id }: { id: string }): Promise<void> {
  await context.transaction(async (transaction) => {
    const overdue = await markEscalated(transaction.sql, context.site.id, id, context.now);
    if (overdue) tellTeam(context, transaction, overdue, 'Overdue');
  });
}
