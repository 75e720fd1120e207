import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '#infra/world/world.ts';
import { StoredMessages } from '#libs/bus/stored.ts';

/** Tables come from the catalog, so one that is added later is searched too. Postgres prints bytes as hex. */
async function tablesWith(world: World, needles: string[]): Promise<string[]> {
  const tables = await world.rows<{ name: string }>(`
    select oid::regclass::text as name from pg_class
    where relkind in ('r', 'm') and relnamespace::regnamespace::text not in ('pg_catalog', 'information_schema')`);
  const patterns = needles
    .flatMap((needle) => [needle, Buffer.from(needle).toString('hex')])
    .map((each) => `%${each}%`);
  const searches = tables.map(({ name }) => `select '${name}' as name from ${name} as t where t::text ilike any($1)`);
  return (await world.rows<{ name: string }>(searches.join(' union '), [patterns])).map(({ name }) => name);
}

/** Every place in a world that holds any of some texts, in any case: tables, streams, recordings and the log. */
export async function tracesOf(world: World, needles: string[]): Promise<string[]> {
  const holds = (text: string): boolean => needles.some((needle) => text.toLowerCase().includes(needle.toLowerCase()));
  const places = new Set(await tablesWith(world, needles));
  for await (const { stream, subject, text } of (await StoredMessages.open(world.bus)).readAll('>')) {
    if (holds(subject + text)) places.add(`stream ${stream}`);
  }
  const data = join(world.dir, 'data');
  for (const name of existsSync(data) ? readdirSync(data, { recursive: true, encoding: 'utf8' }) : []) {
    if (statSync(join(data, name)).isFile() && holds(readFileSync(join(data, name), 'latin1'))) places.add('store');
  }
  if (world.logLines.some(holds)) places.add('log');
  return [...places].sort();
}
