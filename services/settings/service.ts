import * as contract from '#libs/contracts/settings.ts';
import { newestFirst } from '#libs/db/page.ts';
import type { Service } from '#libs/service/service.ts';
import { announceChange, announcing } from './announce.ts';
import { change } from './change.ts';
import { checklist, tick } from './checklist.ts';
import { details } from './details.ts';
import { followFiles } from './files.ts';
import { selectChanges } from './sql/changes.ts';
import { findSite } from './sql/sites.ts';
import { loadState, versionOf } from './state.ts';

export async function wire(service: Service): Promise<void> {
  const { bus } = service.runtime;

  service.handle(contract.readSettings, async (context) => {
    const { settings } = await loadState(context);
    return { settings, version: versionOf(settings) };
  });
  service.handle(contract.changeSettings, (context, request) => change(bus, context, request));
  service.handle(contract.getEdits, ({ sql, site }) => findSite(sql, site.id));
  service.handle(contract.getDetails, details);
  service.handle(contract.listChanges, ({ sql, site }, paging) =>
    newestFirst('id', paging, (before, limit) => selectChanges(sql, site.id, before, limit)),
  );

  service.handle(contract.getChecklist, checklist);
  service.handle(contract.tickStep, tick);

  service.job(announcing, (context, payload) => announceChange(bus, context, payload));
  await followFiles(service);
}
