import { z } from 'zod';
import { Failure } from '#libs/contracts/failure.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { calendarsOf, isFresh } from './calendars.ts';
import { readBusy } from './sql/mirrors.ts';

export interface Busy {
  crew: string;
  start: Date;
  end: Date;
}

/**
 * When the owner's own events keep some crews busy, from the mirror alone. Time that the mirror cannot vouch for is
 * busy too, and if that is all of it, the request fails.
 */
export async function googleBusy(
  context: Context,
  sql: Sql,
  crews: string[],
  from: Date,
  until: Date,
): Promise<Busy[]> {
  const calendars = calendarsOf(context.site);
  if (calendars.size === 0) return [];
  const mirrors = await readBusy(sql, context.site.id, from, until);
  const busy: Busy[] = [];
  let unknown = 0;
  for (const [id, users] of calendars) {
    const mirror = mirrors.find((each) => each.id === id && isFresh(each.synced_at, context.now));
    const spans = mirror?.busy.map(([start, end]) => ({ start: new Date(start), end: new Date(end) })) ?? [];
    const knownUntil = mirror?.covers_until ?? from;
    if (knownUntil < until) spans.push({ start: knownUntil, end: until });
    for (const crew of users.filter((name) => crews.includes(name))) {
      if (!mirror) unknown++;
      for (const span of spans) busy.push({ crew, ...span });
    }
  }
  if (unknown > 0 && unknown === crews.length) {
    throw new Failure('unavailable', 'Google Calendar cannot be read just now, so free times are unknown.');
  }
  return busy;
}

export const syncJob = defineJob('google-sync', z.object({ id: z.string() }), 60_000);

/** Has an appointment's event brought up to date after the commit. The job names nobody, so it outlives an erasure. */
export function sendToGoogle(context: Context, transaction: Transaction, id: string): void {
  if (calendarsOf(context.site).size > 0) transaction.schedule(syncJob, id, { id }, { call_id: undefined });
}
