import { listBlockedNumbers } from '#libs/contracts/identity.ts';
import { everyPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { replaceBlocklist } from '../sql/blocklist.ts';

/** Copies identity's whole list, so the order in which its changes are heard of does not matter. */
export function copyBlocklist(context: Context): Promise<void> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    await sql.lock(`blocklist ${site}`);
    const phones: string[] = [];
    for await (const blocks of everyPage((after) => context.ask(listBlockedNumbers, { after, limit: 1000 })))
      phones.push(...blocks.map(({ phone }) => phone));
    await replaceBlocklist(sql, site, phones);
  });
}
