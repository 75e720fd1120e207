import { z } from 'zod';
import type { Bus } from '#libs/bus/connection.ts';
import { publishEdits } from '#libs/bus/settings.ts';
import { settingsChanged } from '#libs/contracts/events/settings.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { lockSite } from './sql/sites.ts';

/** Is scheduled with each change, so it is announced even if its replica stops after the commit. */
export const announcing = defineJob('announce', z.object({ fact: settingsChanged.data.optional() }), {
  task: 'Putting a change of settings in force',
});

/** Tells every process of a site's edits. Under the lock, an older version cannot overtake a newer one. */
export function announce(bus: Bus, context: Context): Promise<void> {
  return context.transaction(async ({ sql }) => {
    const { edits, ids } = await lockSite(sql, context.site.id);
    await publishEdits(bus, context.site.id, { edits, ids });
  });
}

/** The edits go first, so that whoever handles the fact has the new settings in `context.site`. */
export async function announceChange(
  bus: Bus,
  context: Context,
  { fact }: z.output<typeof announcing.payload>,
): Promise<void> {
  await announce(bus, context);
  if (fact) await context.publish(settingsChanged, context.site.id, fact);
}
