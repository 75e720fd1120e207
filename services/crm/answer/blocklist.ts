import { listBlockedNumbers } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { replaceBlocklist } from '../sql/blocklist.ts';

/** Copies identity's whole list, so the order in which its changes are heard of does not matter. */
export function copyBlocklist(context: Context): Promise<void> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    await sql.lock(`blocklist ${site}`);
    const phones: string[] = [];
    let after: string | undefined;
    do {
      const { items, next } = await context.ask(listBlockedNumbers, { after, limit: 1000 });
      phones.push(...items.map(({ phone }) => phone));
      after = next ?? undefined;
    } while (after);
    await replaceBlocklist(sql, site, phones);
  });
}
