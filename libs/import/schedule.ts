// What files of appointments and of visitors have in common.
import { remembered } from '#libs/cache/remembered.ts';
import { DAY_MINUTES, type Day, MINUTE_MS, readZone } from '#libs/time/zone.ts';
import { looksLikeDate, readDate, type WrittenDate } from './dates.ts';
import type { Field } from './fields.ts';
import { quoted, type Row, RowProblem } from './row.ts';
import { soundsLikeRefusal } from './status.ts';

export const ZONE_FIELD: Field = {
  label: 'Time zone',
  headings: [/^(?:event|appointment)?(?:time)?zone$|^tz$/],
  decides: true,
};

const DECIDING =
  /\b(?:date|day|days|time|when|starts?|begins?|ends?|finish\w*|until|till|through|thru|expir\w+|depart\w*|arriv\w+|duration|length|status|stage|outcome|response|rsvp|cancel\w*|approv\w+|confirm\w*|attend\w+|accept\w+|denied|declined|banned|blocked|allowed|access|zone|timezone|tz|repeat\w*|recur\w+|frequency|suffix)\b/;
const ABOUT_THE_RECORD = /\b(?:created|updated|modified|added|booked (?:on|at)|reminder|birth|dob|cancell?ed by)\b/;

/** Whether a column that is left out may say when, for how long or whether something takes place. */
export function mayDecideSchedule(heading: string, values: string[]): boolean {
  if (ABOUT_THE_RECORD.test(heading)) return false;
  const isMostlyDates = values.length > 0 && values.filter(looksLikeDate).length * 2 >= values.length;
  return DECIDING.test(heading) || isMostlyDates || values.some(soundsLikeRefusal);
}

/** What people call a zone in winter and in summer, such as "eastern", "eastern standard" and "edt". */
const namesOf = remembered((timeZone: string) => {
  const names = (['long', 'short', 'longGeneric', 'shortGeneric'] as const).flatMap((timeZoneName) => {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName });
    return [0, 6].flatMap((month) => format.formatToParts(new Date().setUTCMonth(month)));
  });
  return new Set(names.filter(({ type }) => type === 'timeZoneName').map(({ value }) => bareName(value)));
});

/** "(GMT-05:00) Eastern Time (US & Canada)" is "eastern". */
function bareName(zone: string): string {
  return zone.toLowerCase().replace(/^\(.*?\) | time\b.*/g, '');
}

// Looking up a name that is not on the usual list takes long, and each row may give one.
const knownZone = remembered((name: string) => readZone(name) ?? '');

/** Only the site's own zone is known by its everyday names, as several places share each of those. */
export function zoneOf(written: string | undefined, usual: string): string {
  const zone = written ? knownZone(written) || (namesOf(usual).has(bareName(written)) && usual) : usual;
  if (!zone) throw new RowProblem(`${quoted(written ?? '')} is not a time zone's name, such as America/New_York.`);
  return zone;
}

const TIME_ALONE = /^\d\d?(?:[:.h]\d\d(?::\d\d)?)? ?(?:[ap]\.?m?\.?)?$/i;
// A spreadsheet may save a time as a fraction of a day.
const DAY_FRACTION = /^0[.,]\d{3,}$|^0[.,](?:5|25|75)$/;
const HAS_DATE = /\d\D+\d+\D+\d|^\d{5}|[a-z]{3}.* \d{4}/i;

function asClock(fraction: string): string {
  const minute = Math.round(Number(fraction.replace(',', '.')) * DAY_MINUTES);
  return new Date(minute * MINUTE_MS).toISOString().slice(11, 16);
}

/** A day or a moment from two columns, of which either may hold all of it. A time alone is on `usualDay`. */
export function readMoment<Name extends string>(
  row: Row<Name>,
  { date, time, usualDay }: { date?: string; time?: string; usualDay?: Day },
  zone: string,
): WrittenDate {
  const read = (text: string): WrittenDate => readDate(text, row.table.dateOrder, zone);
  const clock = time && DAY_FRACTION.test(time) ? asClock(time) : time;
  if (!clock) return read(date ?? usualDay ?? '');
  if (HAS_DATE.test(clock) && !TIME_ALONE.test(clock)) {
    const moment = read(clock);
    if (date && !looksLikeDate(date)) row.note(`${quoted(date)} is left out, as ${quoted(clock)} has a date.`);
    else if (date && read(date).day !== moment.day)
      throw new RowProblem(
        `${quoted(date)} and ${quoted(clock)} are different days. Put one right, or ignore its column.`,
      );
    return moment;
  }
  if (!TIME_ALONE.test(clock)) throw new RowProblem(`${quoted(clock)} is not a time. Write it as 14:30 or 2:30 pm.`);
  const day = date ? read(date).day : usualDay;
  if (!day) throw new RowProblem('It has a time but no date.');
  if (/^\d+$/.test(clock)) throw new RowProblem(`Write the time ${quoted(clock)} as 14:30 or 2:30 pm.`);
  return read(`${day} ${clock}`);
}
