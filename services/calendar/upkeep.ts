import type { Site } from '#libs/config/site.ts';
import type { Context } from '#libs/service/context.ts';
import { addDays, atLocal, DAY_MS, HOUR_MS, localTime, weekdayOf } from '#libs/time/zone.ts';
import { itemOf } from './bookable-services.ts';
import { Ledger } from './ledger.ts';
import { extendSeries, listedDay, reviewVisits, seriesWithId } from './series.ts';
import { settingOf } from './situation.ts';
import { findAppointments, skippedVisits, visitsDuring } from './sql/appointments.ts';
import { forgetCallsBefore } from './sql/call-memory.ts';
import { forgetTellings } from './sql/ceilings-told.ts';
import { forgetReach } from './sql/history.ts';
import { labelsInUse, relabelCrew, relabelService } from './sql/labels.ts';
import { lockDiary } from './sql/locks.ts';
import { lastListed, saveSeries, seriesListedShortOf } from './sql/series.ts';
import { closedSpans } from './timetable.ts';

// Callers wait while the diary is locked, so long work takes it in short turns.
const SERIES_A_TURN = 10;
const VISITS_A_TURN = 200;
// Vapi ends every call within this.
const LONGEST_CALL_MS = 12 * HOUR_MS;

/** A transaction that has the whole diary. */
export function withDiary<Result>(context: Context, work: (ledger: Ledger) => Promise<Result>): Promise<Result> {
  return context.transaction(async (transaction) => {
    await lockDiary(transaction.sql, context.site.id);
    return work(new Ledger(context, transaction, 'owner'));
  });
}

/** Gives rows the names that their services and crews now have, and the ids that those names now have. */
async function relabel(context: Context): Promise<void> {
  const { rules } = settingOf(context);
  for (const { kind, id, name } of await labelsInUse(context.sql, context.site.id)) {
    const item = itemOf<{ id: string; name: string }>(kind === 'crew' ? rules.crews : rules.services, id, name);
    if (!item || (item.id === id && item.name === name)) continue;
    const change = { old_id: id, old_name: name, id: item.id, name: item.name };
    await withDiary(context, ({ sql }) =>
      (kind === 'crew' ? relabelCrew : relabelService)(sql, context.site.id, change),
    );
  }
}

/** Visits keep their moments through a change of time zone, so each series goes on at the hour that they now show. */
async function followZone(context: Context): Promise<void> {
  const { id: site, timezone } = context.site;
  for (const listed of await lastListed(context.sql, site)) {
    const { day, minute, weekday } = localTime(listed.start_time, timezone);
    if (+atLocal(day, listed.minute, timezone) === +listed.start_time) continue;
    await withDiary(context, async ({ sql }) => {
      const series = await seriesWithId(sql, site, listed.id);
      if (series.minute !== listed.minute) return;
      // From three days earlier to three days later.
      const days = ((weekday - weekdayOf(series.first_day) + 10) % 7) - 3;
      const [first_day, listed_until] = [addDays(series.first_day, days), addDays(series.listed_until, days)];
      const last_day = series.last_day && addDays(series.last_day, days);
      await saveSeries(sql, { ...series, minute, first_day, last_day, listed_until });
    });
  }
}

async function followClosedDays(context: Context): Promise<void> {
  const { site, now, sql } = context;
  const spans = closedSpans(settingOf(context));
  const ids = [...(await skippedVisits(sql, site.id, 'closed', now)), ...(await visitsDuring(sql, site.id, spans))];
  while (ids.length > 0) {
    const some = ids.splice(0, VISITS_A_TURN);
    await withDiary(context, async (ledger) => reviewVisits(ledger, await findAppointments(ledger.sql, site.id, some)));
  }
}

async function listFurther(context: Context): Promise<void> {
  const day = listedDay(settingOf(context));
  while ((await seriesListedShortOf(context.sql, context.site.id, day, 1)).length > 0) {
    await withDiary(context, async (ledger) => {
      const due = await seriesListedShortOf(ledger.sql, context.site.id, day, SERIES_A_TURN);
      for (const series of due) await extendSeries(ledger, series);
    });
  }
}

const followed = new WeakSet<Site>();

/** Brings the diary into line with settings that this process has not yet followed. */
export async function followSettings(context: Context): Promise<void> {
  if (followed.has(context.site) || !context.site.reception) return;
  await relabel(context);
  await followZone(context);
  await followClosedDays(context);
  followed.add(context.site);
}

export async function keepUp(context: Context): Promise<void> {
  const { sql, site, now } = context;
  await followSettings(context);
  await listFurther(context);
  await forgetTellings(sql, site.id, now);
  await forgetReach(sql, site.id, new Date(+now - DAY_MS));
  await forgetCallsBefore(sql, site.id, new Date(+now - LONGEST_CALL_MS));
}
