import type { Role } from '#libs/config/roles.ts';
import type { About } from '#libs/contracts/facts.ts';
import type { Context } from '#libs/service/context.ts';
import type { Notice } from '#libs/service/notice.ts';
import { isPushed } from '#libs/service/pushed.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { markRaised } from '../sql/raised-notices.ts';

const PATIENCE_MS = 2000;

/** The roles that asked for a topic, which are none if it is only pushed. Nothing is given if nobody wants it. */
export async function audienceOf(context: Context, topic: 'bookings' | 'calls'): Promise<Role[] | undefined> {
  if (context.site.owner_notices?.[topic]) return ['owner'];
  // Customers' confirmations must not wait for the console.
  return (await isPushed(context, topic, PATIENCE_MS)) ? [] : undefined;
}

/** Raises a notice, unless one with this key has gone. */
export async function raiseOnce(
  { site, now }: Context,
  transaction: Transaction,
  key: string,
  notice: Notice,
  about?: About,
): Promise<void> {
  if (!(await markRaised(transaction.sql, site.id, key, now))) return;
  transaction.notify(notice, about);
}
