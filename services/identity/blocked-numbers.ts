import { writtenPhone } from '#libs/config/written-phone.ts';
import { blocklistChanged } from '#libs/contracts/events/identity.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { BlockedNumber } from '#libs/contracts/identity.ts';
import { type Page, type Paging, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import {
  blockedNumbersAfter,
  deleteBlockedNumbers,
  findBlockedNumbers,
  saveBlockedNumber,
} from './sql/blocked-numbers.ts';

export async function pageOfBlocked(
  { sql, site }: Context,
  { after = '', limit, phone }: Paging & { phone?: string },
): Promise<Page<BlockedNumber>> {
  if (phone) return { items: await findBlockedNumbers(sql, site.id, [writtenPhone(site, phone)]), next: null };
  // The cursor has no plus, which a query string would turn into a space.
  return toPage(await blockedNumbersAfter(sql, site.id, `+${after}`, limit + 1), limit, ({ phone }) => phone.slice(1));
}

export function block(
  context: Context,
  { phone, note = null }: { phone: string; note?: string | null },
): Promise<BlockedNumber> {
  const { site, now } = context;
  const blocked = { phone: writtenPhone(site, phone), note, created_at: now.toISOString() };
  return context.transaction((transaction) => {
    transaction.emit(blocklistChanged, site.id, {});
    return saveBlockedNumber(transaction.sql, site.id, blocked);
  });
}

/** Gives how many of the numbers were blocked. */
export async function liftBlocks(transaction: Transaction, site: string, phones: string[]): Promise<number> {
  const lifted = await deleteBlockedNumbers(transaction.sql, site, phones);
  if (lifted > 0) transaction.emit(blocklistChanged, site, {});
  return lifted;
}

export async function unblock(context: Context, { phone }: { phone: string }): Promise<void> {
  const { site } = context;
  const phones = [writtenPhone(site, phone)];
  const lifted = await context.transaction((transaction) => liftBlocks(transaction, site.id, phones));
  if (!lifted) throw new Failure('not_found', 'That number is not blocked.');
}
