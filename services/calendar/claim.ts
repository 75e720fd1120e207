import type { BookableService, Crew } from '#libs/config/sections/booking.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import { addDays, atLocal, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { howFarApart } from './area/territory.ts';
import { breachesOf } from './conflicts.ts';
import type { Ledger, Placement } from './ledger.ts';
import { judge, type Refusal, slotsFor, spanOf, type Work } from './rules.ts';
import { loadSituation, settingOf } from './situation.ts';
import { addressesOfCrews, type Breach, lastCrew } from './sql/appointments.ts';
import { lockSpan } from './sql/locks.ts';
import { timeOffDuring } from './sql/time-off.ts';
import { type Setting, windowAt } from './timetable.ts';

export function placementOf(setting: Setting, service: BookableService, crew: Crew, start: number): Placement {
  const window = windowAt(setting, service, crew, start);
  const end = start + service.duration * MINUTE_MS;
  return {
    crew_id: crew.id,
    crew: crew.name,
    start_time: new Date(start),
    end_time: new Date(end),
    free_at: new Date(end + service.buffer * MINUTE_MS),
    window_start: window ? new Date(window.start) : null,
    window_end: window ? new Date(window.end) : null,
  };
}

/** A caller who was promised a window may be planned at any of its starts. The owner's start is meant exactly. */
function startsFor({ context, source }: Ledger, work: Work, start: number): number[] {
  const setting = settingOf(context);
  const window = source === 'call' && work.crews[0] && windowAt(setting, work.service, work.crews[0], start);
  if (!window) return [start];
  const { day } = localTime(new Date(window.start), setting.zone);
  const slots = [day, addDays(day, 1)].flatMap((each) => slotsFor(setting, work, each));
  const starts = slots.filter((slot) => slot.window?.start === window.start).map(({ at }) => at);
  return starts.length > 0 ? starts : [start];
}

/** Of crews that are equally free, the customer's last is taken, or else the nearest to the address, or the first. */
export interface Leaning {
  customer_id?: string;
  address?: string | null;
}

/** The crew that already has the nearest job that day. */
async function nearestCrew(
  ledger: Ledger,
  crews: [Crew, ...Crew[]],
  start: number,
  address?: string | null,
): Promise<Crew> {
  const { site } = ledger.context;
  if (crews.length === 1 || !address) return crews[0];
  const ids = crews.map(({ id }) => id);
  const { day } = localTime(new Date(start), site.timezone);
  const [from, until] = [atLocal(day, 0, site.timezone), atLocal(addDays(day, 1), 0, site.timezone)];
  const jobs = await addressesOfCrews(ledger.sql, site.id, ids, { from, until, near: new Date(start) });
  const [nearest] = jobs
    .map((job) => ({ id: job.crew_id, far: howFarApart(site, address, job.address) ?? Infinity }))
    .filter(({ far }) => far < Infinity)
    .sort((a, b) => a.far - b.far);
  return crews.find(({ id }) => id === nearest?.id) ?? crews[0];
}

/** The rules that a placement breaks with the owner's knowledge. */
export async function acceptedOf(ledger: Ledger, service: BookableService, placement: Placement): Promise<Breach[]> {
  const { start_time: from, end_time: until } = placement;
  const timeOff = await timeOffDuring(ledger.sql, ledger.context.site.id, from, until);
  return breachesOf(settingOf(ledger.context), timeOff, {
    ...placement,
    service_id: service.id,
    service: service.name,
  });
}

export type Claim = Placement & { accepted: Breach[] };

/** Locks a time and judges it. The verdict holds until the transaction ends. For a series, lock the diary first. */
export async function claim(
  ledger: Ledger,
  work: Work,
  start: number,
  { customer_id, address }: Leaning = {},
): Promise<Claim | Refusal> {
  const { context, sql } = ledger;
  const starts = startsFor(ledger, work, start);
  const locking = lockSpan(sql, context.site.id, { ...spanOf(work, Math.max(...starts)), start: Math.min(...starts) });
  const [situation, last] = await Promise.all([
    readUnderLock(locking, () => loadSituation(context, sql, work, starts)),
    customer_id && work.crews.length > 1 && lastCrew(sql, context.site.id, customer_id, context.now),
  ]);
  let refusal: Refusal = 'taken';
  for (const at of starts) {
    const verdict = judge(situation, work, at);
    if ('crews' in verdict) {
      const crew =
        verdict.crews.find(({ id }) => id === last) ?? (await nearestCrew(ledger, verdict.crews, at, address));
      const placement = placementOf(situation, work.service, crew, at);
      return {
        ...placement,
        accepted: work.waives === 'time_off' ? await acceptedOf(ledger, work.service, placement) : [],
      };
    }
    refusal = verdict.refusal;
  }
  return refusal;
}
