import type { z } from 'zod';
import { receptionOf } from '#libs/config/sites.ts';
import type { AppointmentView, appointmentHistory } from '#libs/contracts/calendar.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { crewOf, movingWork, preferring } from '../bookable-services.ts';
import type { Changes } from '../changes.ts';
import { claim } from '../claim.ts';
import { onlyFor } from '../crews.ts';
import type { Work } from '../rules.ts';
import { amendSeries, reopenSeries, withFollowing } from '../series.ts';
import { type Appointment, findAppointment } from '../sql/appointments.ts';
import { type Before, type HistoryEntry, historyOf } from '../sql/history.ts';
import { change } from './appointments.ts';
import { granted } from './work.ts';

/** Only the change that left an appointment as it stands can be taken back. */
function canUndo({ revision, source, change }: HistoryEntry, row: Appointment): boolean {
  const isOpen = row.status === 'booked' || change !== 'booked';
  return revision === row.revision && source !== 'google' && isOpen;
}

export async function history(
  { sql, site }: Context,
  { id }: { id: string },
): Promise<z.input<typeof appointmentHistory.reply>> {
  const [found, entries] = await Promise.all([findAppointment(sql, site.id, id), historyOf(sql, site.id, [id])]);
  const row = existing(found, 'appointment');
  const items = entries.map((entry, at) => ({
    at: isoWithOffset(entry.at, site.timezone),
    change: entry.change,
    scope: entry.scope,
    source: entry.source,
    actor: entry.actor,
    vapi_call_id: entry.call_id,
    before: entry.before && {
      ...entry.before,
      start_time: isoWithOffset(new Date(entry.before.start_time), site.timezone),
    },
    can_undo: at === 0 && canUndo(entry, row),
  }));
  return { items, next: null };
}

/** The old time was agreed once, so it need only be free. */
async function goBack(changes: Changes, row: Appointment, before: Before, isAll: boolean): Promise<Appointment> {
  const { site, now } = changes.context;
  const rules = receptionOf(site);
  const start = Date.parse(before.start_time);
  if (start < +now) throw new Failure('conflict', 'Its old time has passed. Book it again instead.');
  const crew = crewOf(rules, before);
  const able = { ...movingWork(rules, row), waives: 'timetable' as const };
  const one: Work = crew?.by_name || isAll ? onlyFor(able, crew) : preferring(able, crew?.id);
  if (before.ended) {
    const series = await withFollowing(changes.sql, site.timezone, row, one);
    const claimed = await claim(
      changes,
      { ...series, series: series.series && { repeat: series.series.repeat, last_day: before.ended.last_day } },
      start,
    );
    return granted(typeof claimed === 'string' ? claimed : await reopenSeries(changes, row, before.ended));
  }
  const work = isAll ? await withFollowing(changes.sql, site.timezone, row, one, before.repeat ?? undefined) : one;
  const place = before.address === row.address ? undefined : { address: before.address };
  return granted(await changes.move(row, work, start, place));
}

export function undo(context: Context, { id }: { id: string }): Promise<AppointmentView> {
  return change(context, { id, scope: 'following' }, async (changes, row) => {
    const [last] = await historyOf(changes.sql, context.site.id, [id]);
    if (!last || !canUndo(last, row)) throw new Failure('conflict', 'It has no change that can be taken back.');
    const { before } = last;
    const isAll = last.scope === 'following';
    if (!before || last.change === 'booked') return isAll ? changes.cancelFollowing(row) : changes.cancel(row);
    if (last.change !== 'edited') return goBack(changes, row, before, isAll);
    const details = { address: before.address, notes: before.notes };
    return isAll && row.series_id
      ? amendSeries(changes, row, details)
      : changes.save(row, { ...details, status: before.status });
  });
}
