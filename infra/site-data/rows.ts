import type pg from 'pg';
import { type SiteTable, tablesWithSite } from '#libs/db/site-tables.ts';

/** For each unique index that has the site in it: its other columns, and which rows it covers. */
const UNIQUE_WITHIN_SITE = `
  select array_to_string(array['1'] || array_remove(columns, 'site'), ', ') as columns,
    coalesce(pg_get_expr(indpred, indrelid), 'true') as covers
  from pg_index, lateral (
    select array(select pg_get_indexdef(indexrelid, at, true) from generate_series(1, indnkeyatts) as at) as columns) as keys
  where indrelid = $1::regclass and indisunique and 'site' = any(columns)`;

/** One transaction. The consent log refuses every change, so its guards are lifted until the commit. */
async function changingSites(admin: pg.Client, work: (tables: SiteTable[]) => Promise<number>): Promise<number> {
  const tables = await tablesWithSite(admin);
  const { rows: guards } = await admin.query(
    `select tgrelid::regclass::text as name, quote_ident(tgname) as trigger from pg_trigger
     where tgrelid = any($1::regclass[]) and tgenabled = 'A'`,
    [tables.map(({ name }) => name)],
  );
  await admin.query('begin');
  for (const { name, trigger } of guards) await admin.query(`alter table ${name} disable trigger ${trigger}`);
  const changed = await work(tables);
  for (const { name, trigger } of guards) await admin.query(`alter table ${name} enable always trigger ${trigger}`);
  await admin.query('commit');
  return changed;
}

/** Makes the changes in one statement, at whose end foreign keys are checked. Gives the number of rows changed. */
async function allAtOnce(admin: pg.Client, changes: string[], values: string[]): Promise<number> {
  const parts = changes.map((change, at) => `t${at} as (${change} where site = $1 returning 1)`);
  const counts = changes.map((_, at) => `(select count(*) from t${at})`);
  return Number(
    (await admin.query(`with ${parts.join(', ')} select ${counts.join(' + ')} as rows`, values)).rows[0].rows,
  );
}

/** Where both ids have a row with one key, such as the door's word for today, the old site's stays. */
export function renameRows(admin: pg.Client, from: string, to: string): Promise<number> {
  return changingSites(admin, async (tables) => {
    for (const { schema, name } of tables) {
      for (const { columns, covers } of (await admin.query(UNIQUE_WITHIN_SITE, [name])).rows) {
        const taken = `select ${columns} from ${name} where site = $1 and ${covers}`;
        await admin.query(`delete from ${name} where site = $2 and ${covers} and (${columns}) in (${taken})`, [
          from,
          to,
        ]);
      }
      if (name !== `${schema}.outbox`) continue;
      await admin.query(
        `update ${name} set fact = (fact::jsonb || jsonb_build_object('site', $2::text))::json,
           subject = regexp_replace(subject, '\\.[^.]+', '.' || $2) where site = $1`,
        [from, to],
      );
    }
    await admin.query(
      `update console.accounts set sites = sites - $1::text - $2::text || to_jsonb($2::text)
       where jsonb_typeof(sites) = 'array' and sites ? $1`,
      [from, to],
    );
    return allAtOnce(
      admin,
      tables.map(({ name }) => `update ${name} set site = $2`),
      [from, to],
    );
  });
}

/** Users and tokens lose the site too, or they would open a later one with its id. */
export function deleteRows(admin: pg.Client, site: string): Promise<number> {
  return changingSites(admin, async (tables) => {
    await admin.query("update console.accounts set sites = sites - $1::text where jsonb_typeof(sites) = 'array'", [
      site,
    ]);
    await admin.query("delete from console.accounts where sites = '[]'");
    return allAtOnce(
      admin,
      tables.map(({ name }) => `delete from ${name}`),
      [site],
    );
  });
}

export async function hasRows(admin: pg.Client, site: string): Promise<boolean> {
  const selects = (await tablesWithSite(admin)).map(({ name }) => `select from ${name} where site = $1`);
  return (await admin.query(`${selects.join(' union all ')} limit 1`, [site])).rowCount === 1;
}
