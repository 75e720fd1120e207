import { writtenPhone } from '#libs/config/written-phone.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { BlockedNumber } from '#libs/contracts/identity.ts';
import { type Page, type Paging, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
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
  { sql, site, now }: Context,
  { phone, note = null }: { phone: string; note?: string | null },
): Promise<BlockedNumber> {
  return saveBlockedNumber(sql, site.id, { phone: writtenPhone(site, phone), note, created_at: now.toISOString() });
}

export async function unblock({ sql, site }: Context, { phone }: { phone: string }): Promise<void> {
  const removed = await deleteBlockedNumbers(sql, site.id, [writtenPhone(site, phone)]);
  if (!removed) throw new Failure('not_found', 'That number is not blocked.');
}
