// Appointments that time off or a change of settings has left, or would leave, outside the rules.
import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { describeMistake } from '#libs/config/mistakes.ts';
import { withBookingRules } from '#libs/config/settings.ts';
import type { Site } from '#libs/config/site.ts';
import type * as api from '#libs/contracts/calendar.ts';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import type { settingsChanged } from '#libs/contracts/events/settings.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { type Page, timeAndId, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS, localTime } from '#libs/time/zone.ts';
import { zipMistake } from '../area/settings.ts';
import { BREACH_WORDS, breachesOf, conflictOf } from '../conflicts.ts';
import { settingOf } from '../situation.ts';
import { type Appointment, findAppointments, type Standpoint, standpointsAt } from '../sql/appointments.ts';
import { timeOffDuring } from '../sql/time-off.ts';
import { followSettings } from '../upkeep.ts';
import { allStarts, suspectStarts } from './suspects.ts';
import { rangeOf, viewsOf } from './views.ts';

const STARTS_AT_ONCE = 30;
// Enough to show the owner that they have calls to make.
const MOST_STRANDED = 200;

const stranded = defineProblem(
  'bookings_stranded',
  'A change to the site file has left bookings outside its hours, or without their crew or service. They are flagged on the schedule: move, cancel or keep each.',
);
const zoneChanged = defineProblem(
  'time_zone_changed',
  ({ from, to }: { from: string; to: string }) =>
    `The time zone changed from ${from} to ${to}, so coming bookings now show at other hours than their customers were told. Move them, or change the zone back.`,
);

/** The first few coming appointments for which there is something to say, with what. */
async function firstFound<Finding>(
  { sql, site, now }: Context,
  { after = [new Date(0), ''], most, starts }: { after?: [Date, string]; most: number; starts: Date[] },
  find: (row: Standpoint) => Finding | undefined,
): Promise<[Appointment, Finding][]> {
  const found = new Map<string, Finding>();
  const left = starts.filter((start) => start >= after[0]);
  while (found.size < most && left.length > 0) {
    for (const row of await standpointsAt(sql, site.id, left.splice(0, STARTS_AT_ONCE), after)) {
      const finding = found.size < most && row.end_time > now ? find(row) : undefined;
      if (finding) found.set(row.id, finding);
    }
  }
  const rows = found.size > 0 ? await findAppointments(sql, site.id, [...found.keys()]) : [];
  return rows.map((row) => [row, found.get(row.id) as Finding]);
}

export async function listConflicts(
  context: Context,
  { limit, after, ...range }: z.output<typeof api.listConflicts.request>,
): Promise<Page<AppointmentView>> {
  const { sql, site, now } = context;
  const setting = settingOf(context);
  const { until } = rangeOf(range, site.timezone);
  const timeOff = await timeOffDuring(sql, site.id, new Date(+now - DAY_MS), until);
  const starts = await suspectStarts(context, setting, timeOff, until);
  const scope = { after: after ? timeAndId(after) : undefined, starts, most: limit + 1 };
  const found = await firstFound(context, scope, (row) => conflictOf(setting, timeOff, row));
  const rows = found.map(([row]) => row);
  const { items, next } = toPage(rows, limit, ({ start_time, id }) => timeCursor(start_time, id));
  return { items: await viewsOf(context, items), next };
}

function zoneWords({ start_time }: Standpoint, from: string, to: string): string | undefined {
  const [was, is] = [localTime(start_time, from), localTime(start_time, to)];
  if (isDeepStrictEqual(was, is)) return undefined;
  const clock = new Intl.DateTimeFormat('en', { timeStyle: 'short', timeZone: to }).format(start_time);
  return `In the new time zone it would be read as ${clock.replace(/\s/g, ' ')}.`;
}

/** The bookings that fit one site and not another. */
async function strandedBetween(
  context: Context,
  before: Site,
  after: Site,
  most: number,
): Promise<[Appointment, string][]> {
  const timetableOf = ({ timezone, reception }: Site): unknown[] => [
    timezone,
    reception?.hours,
    reception?.closed,
    reception?.crews,
    reception?.services,
  ];
  if (!before.reception || !after.reception || isDeepStrictEqual(timetableOf(before), timetableOf(after))) return [];
  const [was, is] = [settingOf({ site: before, now: context.now }), settingOf({ site: after, now: context.now })];
  const starts = await (was.zone === is.zone ? suspectStarts(context, is) : allStarts(context));
  return firstFound(context, { most, starts }, (row) => {
    if (row.status !== 'booked') return undefined;
    const moved = was.zone === is.zone ? undefined : zoneWords(row, was.zone, is.zone);
    const breach = breachesOf(is, [], row).find(
      (each) => !row.accepted.includes(each) && !breachesOf(was, [], row).includes(each),
    );
    return moved ?? (breach && BREACH_WORDS[breach]);
  });
}

export async function listStranded(
  context: Context,
  { settings }: z.output<typeof api.listStranded.request>,
): Promise<z.input<typeof api.listStranded.reply>> {
  const proposed = withBookingRules(context.site, settings);
  const mistake = zipMistake(proposed);
  if (mistake) throw new Failure('invalid', describeMistake(mistake), { details: { mistakes: [mistake] } });
  const found = await strandedBetween(context, context.site, proposed, MOST_STRANDED);
  const views = await viewsOf(
    context,
    found.map(([row]) => row),
  );
  return { items: views.map((view, at) => ({ ...view, reason: found[at]?.[1] ?? '' })) };
}

/** Clears the problem once no booking is left outside the settings. */
export async function reviewStranded(context: Context): Promise<void> {
  if (!context.site.reception) return;
  const setting = settingOf(context);
  const starts = await suspectStarts(context, setting);
  const left = await firstFound(context, { most: 1, starts }, (row) =>
    row.skipped ? undefined : conflictOf(setting, [], row),
  );
  if (left.length === 0) context.resolve(stranded);
}

/** Nobody could be asked to confirm a change to the file, so the owner is told of what it has done. */
export async function followSettingsChange(context: Context, { data }: FactOf<typeof settingsChanged>): Promise<void> {
  const { site, now } = context;
  await followSettings(context);
  const before = withBookingRules(site, data.before);
  const [[first] = []] = data.source === 'file' ? await strandedBetween(context, before, site, 1) : [];
  if (before.timezone !== site.timezone) {
    context.resolve(zoneChanged, site.timezone);
    const until = new Date(+now + 14 * DAY_MS);
    if (first)
      context.raise(zoneChanged, { from: before.timezone, to: site.timezone, concerns: before.timezone, until });
  } else if (first) context.raise(stranded, {});
  else await reviewStranded(context);
}
