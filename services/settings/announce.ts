import type { Bus } from '#libs/bus/connection.ts';
import { publishEdits } from '#libs/bus/settings.ts';
import { nothing } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { lockSite } from './sql/sites.ts';

/** Is scheduled with each change, for a replica that stops between its commit and its announcement. */
export const announcing = defineJob('announce', nothing, { task: 'Putting a change of settings in force' });

/** Tells every process of a site's edits. Under the lock, an older version cannot overtake a newer one. */
export function announce(bus: Bus, context: Context): Promise<void> {
  return context.transaction(async ({ sql }) => {
    const { edits, ids } = await lockSite(sql, context.site.id);
    await publishEdits(bus, context.site.id, { edits, ids });
  });
}
