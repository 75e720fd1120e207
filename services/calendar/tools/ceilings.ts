// What a caller may do before a person must look at it.
import { hash } from 'node:crypto';
import { receptionOf } from '#libs/config/sites.ts';
import type { Acting } from '#libs/contracts/identity.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { DAY_MS, HOUR_MS } from '#libs/time/zone.ts';
import { claimTelling } from '../sql/ceilings-told.ts';
import { type Counted, type Tally, tallyOf } from '../sql/history.ts';
import { lockCallers } from '../sql/locks.ts';

const CHANGES_A_DAY = 3;

const STOPPED = {
  unidentified_an_hour: (most: number) => `Callers with no caller id have made ${most} bookings in an hour`,
  bookings_a_day: (most: number) => `One number has made ${most} bookings in a day`,
  bookings_a_call: (most: number) => `A caller has made ${most} bookings on one call`,
};
export type Ceiling = keyof typeof STOPPED;

const ceilingReached = defineProblem(
  'booking_ceiling',
  ({ ceiling, most }: { ceiling: Ceiling; most: number }) =>
    `${STOPPED[ceiling](most)}, so more are being refused. Check that they are real. A customer who books often can be marked as trusted.`,
);

export function countedAs(context: ToolContext, { reach, caller_id }: Acting): Counted {
  return { reach: reach ?? caller_id, anonymous: !context.callerId };
}

/** The count holds until the transaction ends, on every replica. */
function lockedTally(context: ToolContext, sql: Sql, acting: Acting): Promise<Tally> {
  const { site, call, now } = context;
  const counted = countedAs(context, acting);
  const names = [...(counted.anonymous ? ['anonymous'] : []), `${counted.reach}`];
  return readUnderLock(lockCallers(sql, site.id, names), () => tallyOf(sql, site.id, call.id, counted, now));
}

/** The ceiling that one more booking would pass. */
export async function ceilingMet(context: ToolContext, sql: Sql, acting: Acting): Promise<Ceiling | undefined> {
  if (acting.trusted) return undefined;
  const tally = await lockedTally(context, sql, acting);
  const { ceilings } = receptionOf(context.site);
  return (Object.keys(STOPPED) as Ceiling[]).find((ceiling) => tally[ceiling] >= ceilings[ceiling]);
}

/** Whether one more move or cancellation needs a code or the owner's yes. */
export async function hasChangedEnough(context: ToolContext, sql: Sql, acting: Acting): Promise<boolean> {
  if (acting.trusted || acting.verified) return false;
  return (await lockedTally(context, sql, acting)).changes_a_day >= CHANGES_A_DAY;
}

/** Once a day for a number, and once an hour for all callers with no caller id. */
export async function tellOwner(
  context: ToolContext,
  transaction: Transaction,
  acting: Acting,
  ceiling: Ceiling,
): Promise<void> {
  const { site, now, callerId } = context;
  const key = hash('sha256', `${site.id} ${callerId ?? 'anonymous'}`, 'base64url');
  const until = new Date(+now + (callerId ? DAY_MS : HOUR_MS));
  if (!(await claimTelling(transaction.sql, site.id, key, now, until))) return;
  const facts = { ceiling, most: receptionOf(site).ceilings[ceiling] };
  transaction.raise(ceilingReached, { ...facts, concerns: ceiling, until: new Date(+now + DAY_MS) });
  const text = ceilingReached.words(facts);
  const notice = { title: 'A caller has reached a booking ceiling', text, phone: callerId };
  transaction.notify({ ...notice, to: ['owner'], topic: 'warnings' }, { customer_id: acting.caller_id });
}
