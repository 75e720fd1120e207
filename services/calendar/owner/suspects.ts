// Finds the few starts at which an appointment may be in conflict, so that a large diary need not be judged row by row.
import { remembered } from '#libs/cache/remembered.ts';
import type { Context } from '#libs/service/context.ts';
import { recurringDays } from '#libs/time/repeats.ts';
import { addDays, atLocal, MINUTE_MS } from '#libs/time/zone.ts';
import { breachesOf, conflictOf } from '../conflicts.ts';
import { alikeDuring } from '../sql/appointments.ts';
import { type Pattern, patternsFrom } from '../sql/series.ts';
import type { TimeOff } from '../sql/time-off.ts';
import { closedSpans, joined, type Setting, todayIn } from '../timetable.ts';

const FAR_OFF = new Date('3000-01-01');

type SomeCrews = (ids: string[]) => { crew_id: string; crew: string }[];

/** Of crews with the same hours and services and no time off, one is judged for all. */
function oneOfEachKind({ rules }: Setting, timeOff: TimeOff[]): SomeCrews {
  const firstOfKind = new Map<string, string>();
  const standIn = remembered((id: string) => {
    const crew = rules.crews.find((each) => each.id === id);
    if (!crew || timeOff.some(({ crew_id }) => crew_id === id)) return id;
    const kind = JSON.stringify([crew.hours, crew.time_off, crew.services]);
    if (!firstOfKind.has(kind)) firstOfKind.set(kind, id);
    return firstOfKind.get(kind) as string;
  });
  return (ids) => [...new Set(ids.map(standIn))].map((crew_id) => ({ crew_id, crew: '' }));
}

/** A series is judged once for all its visits, which are most of a large diary. */
function startsOfUnfit(setting: Setting, patterns: Pattern[]): Date[] {
  const neverClosed = { ...setting, rules: { ...setting.rules, closed: [] } };
  const someOf = oneOfEachKind(setting, []);
  return patterns.flatMap(({ crews, first_day, listed_until, minute, duration, ...service }) => {
    const start_time = atLocal(first_day, minute, setting.zone);
    const visit = { ...service, start_time, end_time: new Date(+start_time + duration * MINUTE_MS) };
    if (someOf(crews).every((crew) => breachesOf(neverClosed, [], { ...visit, ...crew }).length === 0)) return [];
    const weekly = { repeat: 'weekly' as const, first_day, last_day: listed_until };
    return recurringDays(weekly, { first: addDays(todayIn(setting), -1) }).map((day) =>
      atLocal(day, minute, setting.zone),
    );
  });
}

function inOrder(starts: Date[]): Date[] {
  return [...new Set(starts.map(Number))].sort((a, b) => a - b).map((at) => new Date(at));
}

export async function suspectStarts(
  { sql, site, now }: Context,
  setting: Setting,
  timeOff: TimeOff[] = [],
  until = FAR_OFF,
): Promise<Date[]> {
  const away = timeOff.map(({ start_time, end_time }) => ({ start: +start_time, end: +end_time }));
  const [patterns, alike] = await Promise.all([
    patternsFrom(sql, site.id, addDays(todayIn(setting), -1)),
    alikeDuring(sql, site.id, now, until, joined([...closedSpans(setting), ...away])),
  ]);
  const someOf = oneOfEachKind(setting, timeOff);
  const inConflict = alike.filter((jobs) =>
    someOf(jobs.crews).some((crew) => conflictOf(setting, timeOff, { ...jobs, ...crew })),
  );
  const starts = [...startsOfUnfit(setting, patterns), ...inConflict.map(({ start_time }) => start_time)];
  return inOrder(starts.filter((start) => start < until));
}

/** A change of time zone touches every appointment. */
export async function allStarts({ sql, site, now }: Context): Promise<Date[]> {
  const alike = await alikeDuring(sql, site.id, now, FAR_OFF, [{ start: +now, end: +FAR_OFF }]);
  return inOrder(alike.map(({ start_time }) => start_time));
}
