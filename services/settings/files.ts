import { isDeepStrictEqual } from 'node:util';
import { settingsInForce } from '#libs/config/edits.ts';
import { withoutDocuments } from '#libs/config/settings.ts';
import type { Site } from '#libs/config/site.ts';
import { Loop, Tasks } from '#libs/service/background.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { announce, announcing } from './announce.ts';
import { afterFileChange } from './rules/edits.ts';
import { defaultIdsByName, rememberIds } from './rules/ids.ts';
import { lockSite, saveSite, selectEditedSites } from './sql/sites.ts';
import { stateOf, versionOf } from './state.ts';

const PATIENCE_MS = 10_000;
// Each process reads a changed file by itself, and all have done so within this many ticks of the first.
const TICKS_TO_LOAD = 2;

/** Brings what is stored into line with the site's files, which may have changed while Foyer was stopped. */
function noteFiles(context: Context, loadedEverywhereAt: Date): Promise<void> {
  return context.transaction(async (transaction) => {
    const { id } = context.site;
    const row = await lockSite(transaction.sql, id);
    const ids = { ...defaultIdsByName(row.in_force ?? {}), ...row.ids };
    const { file, inFile } = stateOf(context.site, { ...row, ids });
    const edits = afterFileChange(inFile, row.edits);
    const settings = settingsInForce(file, edits);
    const next = { ...row, edits, ids: rememberIds(row.ids, settings, file), in_force: withoutDocuments(settings) };
    if (isDeepStrictEqual(next, row)) return;
    await saveSite(transaction.sql, id, next);
    if (!row.in_force || isDeepStrictEqual(next.in_force, row.in_force)) return;
    const fact = { source: 'file', before: row.in_force } as const;
    transaction.schedule(announcing, `file ${versionOf(row.in_force)}`, { fact }, { at: loadedEverywhereAt });
  });
}

/** Follows the sites' files, and keeps NATS's copy of the edits whole: a restore or a new server starts without it. */
export async function followFiles(service: Service): Promise<void> {
  const { bus, sites, pace, log, now } = service.runtime;
  const noted = new WeakSet<Site>();

  async function announceEdited(): Promise<void> {
    for (const id of await selectEditedSites(service.database.until(Date.now() + PATIENCE_MS))) {
      if (sites.get(id)) await announce(bus, service.context(id, PATIENCE_MS));
    }
  }

  let isStopping = false;
  async function noteChanged(): Promise<void> {
    for (const { id } of sites.all()) {
      const site = sites.get(id);
      if (isStopping || !site || noted.has(site)) continue;
      const context = service.context(id, PATIENCE_MS);
      await noteFiles(context, new Date(now().getTime() + TICKS_TO_LOAD * pace.tickMs));
      await announce(bus, context);
      noted.add(site);
    }
  }

  await announceEdited();
  const tasks = new Tasks((err) => log.error({ err, service: 'settings' }, 'The settings could not be followed'));
  const noting = new Loop(tasks, 5 * pace.tickMs, noteChanged);
  const repairing = setInterval(() => tasks.track(announceEdited()), MINUTE_MS);
  sites.onChange(() => noting.wake());
  service.onStop(() => {
    isStopping = true;
    noting.stop();
    clearInterval(repairing);
    return tasks.finished();
  });
}
