import parseDuration from 'parse-duration';
import type { Field } from '#libs/import/fields.ts';
import { quoted, type Row, RowProblem } from '#libs/import/row.ts';
import { readMoment, ZONE_FIELD, zoneOf } from '#libs/import/schedule.ts';
import { readFlag } from '#libs/import/status.ts';
import { addDays, atLocal, DAY_MS, type Day, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { endsSeries, type Pattern } from './recurrence.ts';

/** What may stand before a heading's own name, as in "Job scheduled start date". */
export const OF = '^(?:appointment|appt|visit|job|booking|event)?(?:scheduled?)?';

export const TIME_FIELDS = {
  date: { label: 'Date', headings: ['date', new RegExp(`${OF}(?:start)?(?:date|day)$`)], decides: true },
  start: {
    label: 'Start time',
    headings: ['start', new RegExp(`${OF}(?:starts?|begins?|from|when|(?:start)?(?:date(?:and)?)?times?)(?:at)?$`)],
    decides: true,
  },
  end_date: { label: 'End date', headings: [new RegExp(`${OF}(?:end|finish)(?:date|day)$`)], decides: true },
  end: {
    label: 'End time',
    headings: [new RegExp(`${OF}(?:ends?|finish|until|to)(?:at|(?:date(?:and)?)?time)?$`)],
    decides: true,
  },
  duration: {
    label: 'Length',
    headings: [new RegExp(`${OF}(?:duration|length)(?:in)?(?:min(?:ute)?s?|h(?:ou)?rs?|days)?$|^minutes$|^hours$`)],
    decides: true,
  },
  all_day: { label: 'All day (yes or no)', headings: [/^allday(?:event)?$/], decides: true },
  zone: ZONE_FIELD,
} satisfies Record<string, Field>;

type TimedRow<Name extends string> = Row<Name | keyof typeof TIME_FIELDS>;

interface Times {
  start: Date;
  end: Date;
  /** The end date of a job that repeats may be that of its last visit. */
  seriesEnd: Day | undefined;
}

const NO_TIME = 'It has a date but no time. Add one, such as 14:30.';
const LONGEST_DAYS = 14;
// "9am - 11am", perhaps after a date. A hyphen without spaces divides only times, as dates have hyphens too.
const TIME_RANGE =
  /^(.*\d(?: ?[ap]\.?m\.?| ?[:.]\d\d))\s*(?:[–—]| - | to |(?<=(?:^|\s)\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\.?)? ?)-(?!\d{4}))\s*(\d\d?[\d:. apm]*)$/i;
// A range that says am or pm once.
const SHARED_HALF = /(?<=^|\s)((?:1[0-2]|0?[1-9])(?:[:.]\d\d)?) ?(?:[-–—]|to) ?(\d\d?(?:[:.]\d\d)?) ?([ap])\.?m\.?$/i;
// Nobody books a job of this many hours by a bare number.
const SURELY_MINUTES = 15;
// parse-duration passes over what it does not know, and so reads "1½ hours" as a minute.
const AMOUNTS = /^(?:pt?)?(?:(?:\d{1,5}(?:[.:]\d+)?|\.\d+) ?[wdhms][a-z]*\.?(?: and)? ?){1,4}(?:\d\d)?$/i;
// Programs write a date with no time in this way.
const MIDNIGHT = /[ t]0?0:00(?::00)?$/i;

function withUnit(duration: string, heading: string): string {
  if (Number.isNaN(Number(duration))) return duration;
  if (/h(?:ou)?rs?$/.test(heading)) return `${Number(duration)}h`;
  if (heading.endsWith('days')) return `${Number(duration)}d`;
  if (heading.includes('min') || Number(duration) >= SURELY_MINUTES) return `${Number(duration)}m`;
  throw new RowProblem(`The duration ${quoted(duration)} could be hours or minutes. Write 2h or 30m.`);
}

function readMinutes<Name extends string>(row: TimedRow<Name>): number | undefined {
  const [cell] = row.takeAll('duration');
  if (!cell) return undefined;
  const text = cell.text.normalize('NFKC').replace(',', '.');
  const [, hours, past] = /^(\d+):(\d\d)(?::00)?$/.exec(text) ?? [];
  const amounts = hours ? `${hours}h ${past}m` : withUnit(text, cell.key);
  const minutes = AMOUNTS.test(amounts) && parseDuration(amounts, 'm');
  if (!minutes) throw new RowProblem(`${quoted(cell.text)} is not a duration. Write 2h or 30m.`);
  return Math.round(minutes);
}

/** In "1:00-3:00 pm" and "11-1pm", the end's half of the day settles the start's. */
function withHalves(range: string): string {
  return range.replace(SHARED_HALF, (_all, from: string, until: string, half: string) => {
    const sameHalf = Number.parseInt(from, 10) % 12 <= Number.parseInt(until, 10) % 12;
    return `${from} ${sameHalf === /p/i.test(half) ? 'pm' : 'am'} - ${until} ${half}m`;
  });
}

function readSpan<Name extends string>(
  row: TimedRow<Name>,
  usualMinutes: number,
  zone: string,
  pattern: Pattern | undefined,
): Times {
  const [date, lastDate, written = ''] = [row.take('date'), row.take('end_date'), row.take('start')];
  const [, from = written || undefined, until = row.take('end')] = TIME_RANGE.exec(withHalves(written)) ?? [];
  if (!from && !date) throw new RowProblem('It has no date.');
  const first = readMoment(row, { date, time: from }, zone);
  const lastDay = pattern && lastDate && readMoment(row, { date: lastDate }, zone);
  const seriesEnd = lastDay && endsSeries(pattern, first.day, lastDay.day) ? lastDay.day : undefined;
  if (seriesEnd) row.note('Its end date is taken as the day on which it stops repeating.');
  const endDate = seriesEnd ? undefined : lastDate;
  const last =
    endDate || until ? readMoment(row, { date: endDate, time: until, usualDay: first.day }, zone) : undefined;
  const endOfDay = (day: string): Date => atLocal(addDays(day, 1), 0, zone);

  if (readFlag(row.take('all_day'), 'all day')) {
    const start = atLocal(first.day, 0, zone);
    // Outlook ends such a job at the midnight after its last day, and people give the last day itself.
    const end = last ? (last.at ?? endOfDay(last.day)) : start;
    return { start, end: end > start ? end : endOfDay(first.day), seriesEnd };
  }
  if (!first.at || (!until && MIDNIGHT.test(from ?? date ?? ''))) throw new RowProblem(NO_TIME);
  const start = first.at;
  if (last?.at) return { start, end: last.at, seriesEnd };
  if (last && last.day !== localTime(start, zone).day) {
    row.note('It has no end time, so the whole of its last day is held.');
    return { start, end: endOfDay(last.day), seriesEnd };
  }
  return { start, end: new Date(start.getTime() + (readMinutes(row) ?? usualMinutes) * MINUTE_MS), seriesEnd };
}

/** Beside an end, a bare number may be in either unit, and a length that cannot be read costs only itself. */
function hasLength<Name extends string>(row: TimedRow<Name>, minutes: number): boolean {
  try {
    return (readMinutes(row) ?? minutes) === minutes;
  } catch (error) {
    if (!(error instanceof RowProblem)) throw error;
    return [minutes, minutes / 60].includes(Number(row.peek('duration')[0]?.text));
  }
}

export function readTimes<Name extends string>(
  row: TimedRow<Name>,
  usualMinutes: number,
  siteZone: string,
  pattern?: Pattern,
): Times {
  const times = readSpan(row, usualMinutes, zoneOf(row.take('zone'), siteZone), pattern);
  const { start, end } = times;
  if (!(end > start)) throw new RowProblem('It must end after it starts.');
  if (end.getTime() - start.getTime() > LONGEST_DAYS * DAY_MS) {
    throw new RowProblem(`It lasts over ${LONGEST_DAYS} days. Give each visit a row of its own.`);
  }
  if (pattern && endsSeries(pattern, localTime(start, siteZone).day, localTime(new Date(+end - 1), siteZone).day))
    throw new RowProblem('It lasts until its next visit. Give the end of its repeats a column of its own.');
  if (!hasLength(row, (+end - +start) / MINUTE_MS))
    row.note('Its length disagrees with its end, which is what counts.');
  return times;
}
