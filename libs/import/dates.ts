import { minuteOfDay } from '#libs/time/clock.ts';
import { type DateOrder, orderOfCountry } from '#libs/time/date-order.ts';
import { dayOf, MONTHS } from '#libs/time/days.ts';
import { atLocal, DAY_MINUTES, DAY_MS, type Day, MINUTE_MS } from '#libs/time/zone.ts';
import { cellText, quoted, RowProblem } from './row.ts';

/** A date from a file. `at` is there when a time came with it. */
export interface WrittenDate {
  day: Day;
  at?: Date;
}

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d./-])/;
// At the end of a date: "T14:30:00Z", " at 2:30 p.m." or " 2pm".
const TIME =
  /(?:t|,? (?:at |- )?)(\d\d?)(?:[:.h]([0-5]\d)(?::\d\d(?:[.,]\d+)?)? ?(?:([ap])\.?m?\.?)?| ?([ap])\.?m\.?) ?(z|utc|gmt|(?:utc|gmt)?[-+]\d\d(?::?\d\d)?)?$/;
// Whoever types "2:00" for a visit rarely means the night.
const SMALL_HOURS = / [1-5][:.]\d\d(?::\d\d)?$/;
// In "9:00-11:00" the second time is no offset: programs that write offsets write a T or seconds too.
const TWO_TIMES = / \d\d?(?:[:.h]\d\d)? ?(?:[ap]\.?m?\.?)? ?-\d\d(?::\d\d)?$/;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** By its shape alone, for a column whose heading says nothing. */
export function looksLikeDate(text: string): boolean {
  return (
    YEAR_LAST.test(text) ||
    /^\d{4}[-/.]\d\d?[-/.]\d\d?\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+(?:\w+\W+)?20\d\d\b/i.test(
      text,
    )
  );
}

function provenOrder(first: number, second: number): DateOrder | undefined {
  if (first > 12 === second > 12) return undefined;
  return first > 12 ? 'dmy' : 'mdy';
}

/** Those of some cells that are dates whose day and month could be mixed up, and the order that each proves. */
export function numericDates(cells: string[]): { mark: string; order: DateOrder | undefined }[] {
  return cells.flatMap((cell) => {
    const [, first, mark, second] =
      YEAR_LAST.exec(cellText(cell.slice(0, 100)).toLowerCase().replace(WEEKDAY, '')) ?? [];
    return mark ? [{ mark, order: provenOrder(Number(first), Number(second)) }] : [];
  });
}

/** The order that a file's own dates prove, as 25/01/2027 does, else the country's. Dates that disagree settle nothing. */
export function settleOrder(cells: string[], country: string): DateOrder | undefined {
  const dates = numericDates(cells);
  const [proof, contrary] = new Set(dates.flatMap(({ order }) => order ?? []));
  if (proof) return contrary ? undefined : proof;
  const usual = orderOfCountry(country);
  // Most who write dots put the day first, so such a file may come from elsewhere.
  return usual === 'mdy' && dates.some(({ mark }) => mark === '.') ? undefined : usual;
}

function yearMonthDay(text: string, order: DateOrder | undefined): (string | number | undefined)[] {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return yearFirst.slice(1);

  const [whole, first, , second, year] = YEAR_LAST.exec(text) ?? [];
  if (whole === text) {
    const settled = order ?? provenOrder(Number(first), Number(second));
    if (settled === 'dmy' || Number(first) === Number(second)) return [year, second, first];
    if (settled === 'mdy') return [year, first, second];
    throw new RowProblem(`${quoted(text)} could be day first or month first. Set the dates option to dmy or mdy.`);
  }

  const [name = '', ...otherWords] = text.replace(/(?<=\d)(?:st|nd|rd|th)\b|\bof\b/g, '').match(/[a-z]+/g) ?? [];
  const [one, two, ...otherNumbers] = text.match(/\d+/g) ?? [];
  if (name.length < 3 || otherWords.length + otherNumbers.length > 0) return [];
  const month = MONTHS.findIndex((each) => each.toLowerCase().startsWith(name)) + 1;
  return one?.length === 4 ? [one, month, two] : [two, month, one];
}

function readDay(text: string, order: DateOrder | undefined): Day | undefined {
  const [year = '', month, date] = yearMonthDay(text, order).map((part) => String(part).padStart(2, '0'));
  return dayOf(Number(year) + (year.length === 2 ? 2000 : 0), Number(month), Number(date));
}

function offsetMinutes(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /([-+])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** A spreadsheet's own form: days since 1900, with the time as a fraction. */
function readSerial(text: string, zone: string): WrittenDate {
  const serial = Number(text.replace(',', '.'));
  const day = new Date(SPREADSHEET_EPOCH + Math.floor(serial) * DAY_MS).toISOString().slice(0, 10);
  return serial % 1 ? { day, at: atLocal(day, Math.round((serial % 1) * DAY_MINUTES), zone) } : { day };
}

/** Reads a date, or a date and a time, in any usual spelling. A time without an offset is in `zone`. */
export function readDate(written: string, order: DateOrder | undefined, zone: string): WrittenDate {
  const text = written.toLowerCase().replace(/\s+/g, ' ').trim().replace(WEEKDAY, '');
  if (/^[3-6]\d{4}(?:[.,]\d+)?$/.test(text)) return readSerial(text, zone);
  const time = TIME.exec(text);
  const day = readDay(text.slice(0, time?.index), order);
  const [, hours = 0, minutes = 0, halfAfterMinutes, half = halfAfterMinutes, offset] = time ?? [];
  const minute = minuteOfDay(Number(hours), Number(minutes), half);
  if (!day || minute === undefined || minute === DAY_MINUTES) {
    const hint = order && YEAR_LAST.test(text) ? ` in this file's order, ${order}` : '';
    throw new RowProblem(`${quoted(written)} is not a date${hint}. Write it as 2027-01-31 or 2027-01-31 14:30.`);
  }
  if (!time) return { day };
  if (SMALL_HOURS.test(text)) throw new RowProblem(`${quoted(written)} could be day or night. Add am or pm.`);
  if (TWO_TIMES.test(text)) throw new RowProblem(`${quoted(written)} has two times. Give the end a column of its own.`);
  if (!offset) return { day, at: atLocal(day, minute, zone) };
  return { day, at: new Date(Date.parse(day) + (minute - offsetMinutes(offset)) * MINUTE_MS) };
}
