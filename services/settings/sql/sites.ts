import type { Settings } from '#libs/config/base.ts';
import { NO_EDITS, type OwnerEdits, type Step } from '#libs/contracts/settings.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface SiteRow extends OwnerEdits {
  in_force: Settings | null;
  ticked: Step[];
}

export async function findSite(sql: Sql, site: string): Promise<SiteRow> {
  const row = await sql.first<SiteRow>`select edits, ids, in_force, ticked from sites where site = ${site}`;
  return row ?? { ...NO_EDITS, in_force: null, ticked: [] };
}

/** Nobody else changes or announces the site's settings until the transaction ends. */
export async function lockSite(sql: Sql, site: string): Promise<SiteRow> {
  await sql.lock(`settings ${site}`);
  return findSite(sql, site);
}

export async function saveSite(sql: Sql, site: string, { edits, ids, in_force, ticked }: SiteRow): Promise<void> {
  await sql.run`
    insert into sites (site, edits, ids, in_force, ticked)
    values (${site}, ${JSON.stringify(edits)}, ${JSON.stringify(ids)}, ${JSON.stringify(in_force)}, ${ticked})
    on conflict (site) do update
    set edits = excluded.edits, ids = excluded.ids, in_force = excluded.in_force, ticked = excluded.ticked`;
}

export async function selectEditedSites(sql: Sql): Promise<string[]> {
  const rows = await sql.rows<{ site: string }>`select site from sites where edits::text <> '[]' or ids::text <> '{}'`;
  return rows.map(({ site }) => site);
}
