import { Failure } from '#libs/contracts/failure.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import type { Busy } from '../rules.ts';
import { readBusy } from '../sql/google-mirrors.ts';
import { calendarsOf, isFresh } from './calendars.ts';

/** Answers from the mirror alone. */
export async function googleBusy(
  context: Context,
  sql: Sql,
  { crews, buffer }: { crews: string[]; buffer: number },
  from: Date,
  until: Date,
): Promise<Busy[]> {
  const calendars = calendarsOf(context.site);
  if (calendars.size === 0) return [];
  const travel = buffer * MINUTE_MS;
  const mirrors = await readBusy(sql, context.site.id, new Date(from.getTime() - travel), until);
  const busy: Busy[] = [];
  let unknown = 0;
  for (const [id, users] of calendars) {
    const mirror = mirrors.find((each) => each.id === id && isFresh(each.synced_at, context.now));
    const affected = users.map((crew) => crew.id).filter((crew) => crews.includes(crew));
    for (const [start, end] of mirror?.busy ?? []) busy.push({ crews: affected, start, end: end + travel });
    const knownUntil = mirror?.covers_until ?? from;
    if (knownUntil < until)
      busy.push({ crews: affected, start: knownUntil.getTime(), end: until.getTime(), kind: 'unknown' });
    if (!mirror) unknown += affected.length;
  }
  if (unknown > 0 && unknown === crews.length) {
    throw new Failure('unavailable', 'Google Calendar cannot be read just now, so free times are unknown.');
  }
  return busy;
}
