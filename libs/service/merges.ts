import type { customerMerged } from '#libs/contracts/events/identity.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { keptId } from '#libs/contracts/identity.ts';
import type { Context } from './context.ts';
import type { Transaction } from './transaction.ts';

/** Gives one customer's rows to another. It must be safe to repeat. */
type Move = (context: Context, transaction: Transaction, from: string, into: string) => Promise<unknown>;

/**
 * A consumer of `customer.merged`. Merges are heard of in any order, so the kept customer may itself have been merged
 * away. Identity is asked only after the rows have moved: a merge that comes later than that will find them.
 */
export function followingMerges(move: Move): (context: Context, fact: FactOf<typeof customerMerged>) => Promise<void> {
  return async (context, { id, data }) => {
    let [from, into] = [id, data.into];
    while (from !== into) {
      await context.transaction((transaction) => move(context, transaction, from, into));
      [from, into] = [into, (await context.ask(keptId, { id: into })).id];
    }
  };
}
