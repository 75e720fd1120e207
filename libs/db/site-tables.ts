import type pg from 'pg';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';

export interface SiteTable {
  schema: string;
  /** With its schema, and quoted for a statement. */
  name: string;
}

/** Every service's tables that have a `site` column, so that work on a whole site covers tables added later. */
export async function tablesWithSite(admin: pg.Client): Promise<SiteTable[]> {
  const { rows } = await admin.query<SiteTable>(
    `select nspname as schema, format('%I.%I', nspname, relname) as name
     from pg_class t join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = t.oid
     where nspname = any($1) and relkind in ('r', 'p') and not relispartition and attname = 'site' order by name`,
    [SERVICE_NAMES],
  );
  return rows;
}
