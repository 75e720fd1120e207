import pg from 'pg';

const { escapeIdentifier: quoted, escapeLiteral } = pg;

/** Roles belong to the whole server, so the database's name keeps two installations apart. */
export function readerRoles(database: string | undefined): { group: string; prefix: string } {
  return { group: `${database}_readers`, prefix: `${database}_reader_` };
}

interface Table {
  schema: string;
  name: string;
  guarded: boolean;
  wanted: string[];
  granted: string[];
}

// Views are left out, as they would be read with their owner's rights. So is any table with no site to limit it to.
const TABLES = `
  select t.relnamespace::regnamespace::text as schema, t.oid::regclass::text as name,
    t.relrowsecurity and exists (select from pg_policy where polrelid = t.oid and polname = 'own_site') as guarded,
    array(
      select attname::text from pg_attribute
      where attrelid = t.oid and attnum > 0 and not attisdropped
        and coalesce(col_description(t.oid, attnum), '') !~ '^private'
        and coalesce(obj_description(t.oid, 'pg_class'), '') !~ '^private'
        and exists (select from pg_attribute where attrelid = t.oid and attname = 'site')
      order by attnum) as wanted,
    array(
      select attname::text from pg_attribute
      where attrelid = t.oid and attnum > 0 and not attisdropped and has_column_privilege(r.oid, t.oid, attnum, 'select')
      order by attnum) as granted
  from pg_class t, pg_roles r
  where r.rolname = $1 and t.relnamespace = current_schema()::regnamespace and t.relkind in ('r', 'p')
    and not t.relispartition`;

/**
 * Lets owners' read-only roles, if there are any, see this service's tables: the columns that are not private, in
 * the rows of their own site. Columns are granted by name, so a new one is hidden until this has judged it.
 * The service owns its tables, and an owner's statements skip row-level security.
 */
export async function shareWithReaders(service: pg.Client): Promise<void> {
  const { group, prefix } = readerRoles(service.database);
  const readers = quoted(group);
  const ownSite = `(select substr(current_user, length(${escapeLiteral(prefix)}) + 1)::text collate "default"
    where starts_with(current_user, ${escapeLiteral(prefix)}))`;

  for (const { schema, name, guarded, wanted, granted } of (await service.query<Table>(TABLES, [group])).rows) {
    if (String(wanted) === String(granted) && (guarded || wanted.length === 0)) continue;
    const guard = `
      alter table ${name} enable row level security;
      drop policy if exists own_site on ${name};
      create policy own_site on ${name} for select to ${readers} using (site = ${ownSite});`;
    const grant = `
      grant usage on schema ${schema} to ${readers};
      grant select (${wanted.map(quoted)}) on ${name} to ${readers};`;
    const sharing = guarded ? grant : guard + grant;
    // One transaction for each table, so that the running service never waits on more than one short lock.
    await service.query(`revoke all on ${name} from ${readers}; ${wanted.length > 0 ? sharing : ''}`);
  }
}
