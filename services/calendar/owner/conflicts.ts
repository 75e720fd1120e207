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
import { addDays, atLocal, DAY_MS, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { zipMistake } from '../area/settings.ts';
import { BREACH_WORDS, breachesOf, conflictOf } from '../conflicts.ts';
import { settingOf } from '../situation.ts';
import {
  type Appointment,
  findAppointments,
  type Standpoint,
  type Suspects,
  standpointsAfter,
} from '../sql/appointments.ts';
import { patternsFrom } from '../sql/series.ts';
import { type TimeOff, timeOffDuring } from '../sql/time-off.ts';
import { closedSpans, type Setting, todayIn } from '../timetable.ts';
import { followSettings } from '../upkeep.ts';
import { rangeOf, viewsOf } from './views.ts';

const READ_AT_ONCE = 5000;
// Enough to show the owner that they have calls to make.
const MOST_STRANDED = 200;
const FAR_OFF = new Date('3000-01-01');

const stranded = defineProblem(
  'bookings_stranded',
  'A change to the site file has left bookings outside its hours, or without their crew or service. They are flagged on the schedule: move, cancel or keep each.',
);
const zoneChanged = defineProblem(
  'time_zone_changed',
  ({ from, to }: { from: string; to: string }) =>
    `The time zone changed from ${from} to ${to}, so coming bookings now show at other hours than their customers were told. Move them, or change the zone back.`,
);

/** A series is judged once for all its visits, which are most of a large diary. */
async function suspectsUnder({ sql, site }: Context, setting: Setting, timeOff: TimeOff[] = []): Promise<Suspects> {
  const neverClosed = { ...setting, rules: { ...setting.rules, closed: [] } };
  const patterns = await patternsFrom(sql, site.id, addDays(todayIn(setting), -1));
  const unfit = patterns.filter((pattern) => {
    const start_time = atLocal(pattern.first_day, pattern.minute, setting.zone);
    const end_time = new Date(+start_time + pattern.duration * MINUTE_MS);
    return breachesOf(neverClosed, [], { ...pattern, start_time, end_time }).length > 0;
  });
  const away = timeOff.map(({ start_time, end_time }) => ({ start: +start_time, end: +end_time }));
  return { series: unfit.map(({ id }) => id), spans: [...closedSpans(setting), ...away] };
}

/** The first few coming appointments for which there is something to say, with what. */
async function firstFound<Finding>(
  { sql, site, now }: Context,
  { after, until, most, suspects }: { after?: [Date, string]; until: Date; most: number; suspects: Suspects },
  find: (row: Standpoint) => Finding | undefined,
): Promise<[Appointment, Finding][]> {
  const found = new Map<string, Finding>();
  let cursor: [Date, string] = after ?? [new Date(+now - DAY_MS), ''];
  while (found.size < most) {
    const rows = await standpointsAfter(sql, site.id, cursor, until, suspects, READ_AT_ONCE);
    for (const row of rows) {
      const finding = found.size < most && row.end_time > now ? find(row) : undefined;
      if (finding) found.set(row.id, finding);
    }
    const last = rows[READ_AT_ONCE - 1];
    if (!last) break;
    cursor = [last.start_time, last.id];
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
  const suspects = await suspectsUnder(context, setting, timeOff);
  const scope = { after: after ? timeAndId(after) : undefined, until, suspects, most: limit + 1 };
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
  const always = { series: [], spans: [{ start: 0, end: +FAR_OFF }] };
  const suspects = was.zone === is.zone ? await suspectsUnder(context, is) : always;
  return firstFound(context, { until: FAR_OFF, most, suspects }, (row) => {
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
  const suspects = await suspectsUnder(context, setting);
  const left = await firstFound(context, { until: FAR_OFF, most: 1, suspects }, (row) =>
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
