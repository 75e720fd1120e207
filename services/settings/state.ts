import { hash } from 'node:crypto';
import type { Settings } from '#libs/config/base.ts';
import { settingsInForce } from '#libs/config/edits.ts';
import { type Items, itemsOf } from '#libs/config/items.ts';
import type { Site } from '#libs/config/site.ts';
import type { Context } from '#libs/service/context.ts';
import { findSite, type SiteRow } from './sql/sites.ts';

/** A site's settings, from this process's files and the stored edits, which the site in memory may lag behind. */
export interface State {
  row: SiteRow;
  site: Site;
  file: Settings;
  inFile: Items;
  settings: Settings;
}

export function stateOf(site: Site, row: SiteRow): State {
  const base = site.base.remembering(row.ids);
  const file = base.settings();
  return { row, site: { ...site, base }, file, inFile: itemsOf(file), settings: settingsInForce(file, row.edits) };
}

export async function loadState({ sql, site }: Context): Promise<State> {
  return stateOf(site, await findSite(sql, site.id));
}

/** It changes with the file as with an edit. */
export function versionOf(settings: Settings): string {
  return hash('sha256', JSON.stringify(settings), 'base64url').slice(0, 22);
}
