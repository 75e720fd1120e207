import type { customerMerged } from '#libs/contracts/events/identity.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { Context } from '#libs/service/context.ts';
import { saveMerge } from './sql/merges.ts';

/** Gives a duplicate's calls and callbacks to the customer that it was merged into. */
export function followMerge(context: Context, { id, data }: FactOf<typeof customerMerged>): Promise<void> {
  return context.transaction(({ sql }) => saveMerge(sql, context.site.id, id, data.into));
}
