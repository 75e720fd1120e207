import type { Site } from '#libs/config/site.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { addDays, atLocal, type Day, localTime } from '#libs/time/zone.ts';
import { blockListOf } from './hearing/mentions.ts';
import { PassList } from './hearing/pass-list.ts';
import { lettersOf } from './hearing/tokens.ts';
import { masked, type Roster } from './rules/verify.ts';
import { allBlocks } from './sql/blocks.ts';
import { readDoor } from './sql/doors.ts';
import { findWordEnds, loadForRoster } from './sql/passes.ts';
import { findVisit } from './sql/visits.ts';

// Vapi keeps a call for two weeks, so its report may come as late as that.
const REPORT_DAYS = 15;

const rosters = new WeakMap<Site, Roster & { day: Day; version: number }>();

/** The roster at a version of the door, or later. A pass's value never changes, so only new ones are read. */
export async function rosterAt({ site, now }: Context, sql: Sql, version: number): Promise<Roster> {
  const { day } = localTime(now, site.timezone);
  const cached = rosters.get(site);
  const known = cached?.day === day ? cached : undefined;
  if (known && known.version >= version) return known;
  const midnight = (days: number): Date => atLocal(addDays(day, days), 0, site.timezone);
  const times = { dayStart: midnight(0), dayEnd: midnight(1), wordsSince: midnight(-REPORT_DAYS) };
  const [added, blocks, words] = await Promise.all([
    loadForRoster(sql, site.id, { afterVersion: known?.version ?? 0, version, ...times }),
    allBlocks(sql, site.id),
    findWordEnds(sql, site.id, times.wordsSince),
  ]);
  const roster = {
    day,
    version,
    passes: (known?.passes ?? new PassList()).add(added),
    blocks: blockListOf(blocks.map(({ name }) => name)),
    wordEnds: new Map(words.map(({ value, ends }) => [lettersOf(value), ends?.getTime() ?? Number.POSITIVE_INFINITY])),
  };
  rosters.set(site, roster);
  return roster;
}

export async function currentRoster(context: Context, sql: Sql = context.sql): Promise<Roster> {
  return rosterAt(context, sql, (await readDoor(sql, context.site.id, context.now)).version);
}

export async function maskTexts(
  context: Context,
  { call_id, texts }: { call_id: string; texts: string[] },
): Promise<{ texts: string[] }> {
  const [roster, visit] = await Promise.all([currentRoster(context), findVisit(context.sql, context.site.id, call_id)]);
  return { texts: texts.map((text) => masked(roster, text, visit?.at ?? new Date(0))) };
}
