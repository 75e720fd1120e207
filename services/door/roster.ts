import type { Site } from '#libs/config/site.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { addDays, atLocal, type Day, localTime } from '#libs/time/zone.ts';
import { maskSecrets } from './hearing/mask.ts';
import { PassList } from './hearing/pass-list.ts';
import type { Roster } from './rules/verify.ts';
import { allBlocks } from './sql/blocks.ts';
import { readDoor } from './sql/doors.ts';
import { loadForRoster } from './sql/passes.ts';

const rosters = new WeakMap<Site, Roster & { day: Day; version: number }>();

/** The roster at a version of the door, or later. A pass's value never changes, so only new ones are read. */
export async function rosterAt({ site, now }: Context, sql: Sql, version: number): Promise<Roster> {
  const { day } = localTime(now, site.timezone);
  const cached = rosters.get(site);
  const known = cached?.day === day ? cached : undefined;
  if (known && known.version >= version) return known;
  const today = { dayStart: atLocal(day, 0, site.timezone), dayEnd: atLocal(addDays(day, 1), 0, site.timezone) };
  const [added, blocks] = await Promise.all([
    loadForRoster(sql, site.id, { afterVersion: known?.version ?? 0, version, ...today }),
    allBlocks(sql, site.id),
  ]);
  const passes = (known?.passes ?? new PassList()).add(added);
  const blocked = new PassList().add(blocks.map(({ id, name }) => ({ id, kind: 'name', value: name })));
  const roster = { day, version, passes, blocks: blocked };
  rosters.set(site, roster);
  return roster;
}

export async function currentRoster(context: Context, sql: Sql = context.sql): Promise<Roster> {
  return rosterAt(context, sql, (await readDoor(sql, context.site.id, context.now)).version);
}

export async function maskTexts(context: Context, { texts }: { texts: string[] }): Promise<{ texts: string[] }> {
  const { passes } = await currentRoster(context);
  return { texts: texts.map((text) => maskSecrets(text, passes)) };
}
