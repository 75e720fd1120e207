// What files of appointments and of visitors have in common.
import type { DateOrder } from '#libs/time/date-order.ts';
import { DAY_MINUTES, MINUTE_MS, readZone } from '#libs/time/zone.ts';
import { looksLikeDate, readDate, type WrittenDate } from './dates.ts';
import type { Field } from './fields.ts';
import { quoted, RowProblem } from './row.ts';

export const ZONE_FIELD: Field = {
  label: 'Time zone',
  headings: [/^(?:event|appointment)?(?:time)?zone$|^tz$/],
  decides: true,
};

const DECIDING =
  /\b(?:date|day|days|time|when|starts?|begins?|ends?|finish\w*|until|till|through|thru|expir\w+|depart\w*|arriv\w+|duration|length|status|stage|outcome|response|rsvp|cancel\w*|approv\w+|confirm\w*|attend\w+|accept\w+|denied|declined|banned|blocked|allowed|access|zone|timezone|tz|repeat\w*|recur\w+|frequency|suffix)\b/;
// About the record or its bill, or the zone in which the guest happened to book.
const BESIDE_THE_POINT =
  /\b(?:created|updated|modified|added|date (?:re)?scheduled|booked (?:on|at)|reminder|birth|invoiced?|payment|paid|due|cancell?ed by|reason|marketing|subscription|attendees|show time as|invitee time zone|response \d+|travel|on job)\b/;

/** Whether a column that is left out may say when, for how long or whether something takes place. */
export function mayDecideSchedule(heading: string, values: string[]): boolean {
  if (BESIDE_THE_POINT.test(heading)) return false;
  return DECIDING.test(heading) || (values.length > 0 && values.every(looksLikeDate));
}

export function zoneOf(written: string | undefined, usual: string): string {
  const zone = written ? readZone(written) : usual;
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

/** A day or a moment from two columns, of which either may hold all of it. */
export function readMoment(
  date: string | undefined,
  time: string | undefined,
  order: DateOrder | undefined,
  zone: string,
): WrittenDate {
  const read = (text: string): WrittenDate => readDate(text, order, zone);
  const clock = time && DAY_FRACTION.test(time) ? asClock(time) : time;
  if (!clock || (HAS_DATE.test(clock) && !TIME_ALONE.test(clock))) return read(clock ?? date ?? '');
  if (!TIME_ALONE.test(clock)) throw new RowProblem(`${quoted(clock)} is not a time. Write it as 14:30 or 2:30 pm.`);
  if (!date) throw new RowProblem('It has a time but no date.');
  if (/^\d+$/.test(clock)) throw new RowProblem(`Write the time ${quoted(clock)} as 14:30 or 2:30 pm.`);
  return read(`${read(date).day} ${clock}`);
}
