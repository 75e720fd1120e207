import { orderOfCountry } from '#libs/time/date-order.ts';
import {
  addMonths,
  type DaySpan,
  dayOf,
  daysBetween,
  eachDay,
  earliest,
  latest,
  MONTHS,
  monthOf,
  onOrAfter,
  weekdayNamed,
  weekOf,
} from '#libs/time/days.ts';
import { addDays, type Day, weekdayOf } from '#libs/time/zone.ts';
import { contradiction, noSuchDate, notPlain } from './problems.ts';
import { MONTH, WEEKDAY } from './tidy.ts';

/** With no `last`, it runs as far ahead as can be booked. */
export interface Days {
  first: Day;
  last?: Day;
  weekdays?: number[];
}

interface Frame {
  today: Day;
  country: string;
  /** The days that the call is talking about. */
  anchor: Day[];
  /** In "Friday to Monday", the day from which Monday is the coming one. */
  base?: Day;
}

const GROUPS: Record<string, number[]> = { weekday: [0, 1, 2, 3, 4], weekend: [5, 6], midweek: [1, 2, 3] };
const NAME = `(${WEEKDAY}|week ?day|weekend|mid ?week)`;
const A_MONTH = `((?:this |next )?month|${MONTH}(?: \\d{4})?)`;
// A date without a year that went by this lately is more likely a slip than a wish for next year.
const JUST_PASSED_DAYS = 31;

const only = (day: Day): DaySpan => ({ first: day, last: day });
const stepOf = (word = ''): number => Number(/next|following/.test(word)) - Number(word === 'last');
const monthNamed = (word = ''): number => MONTHS.findIndex((name) => name.toLowerCase().startsWith(word)) + 1;
const weekdaysIn = (name = ''): number[] => GROUPS[name.replace(' ', '')] ?? [weekdayNamed(name.slice(0, 3))];
const from = (frame: Frame, base: Day): Frame => ({ ...frame, anchor: [], base: latest(base, frame.today) });

function later(day: Day, count: number, unit = ''): Day {
  if (unit === 'month') return addMonths(day, count);
  if (unit !== 'business day' || count === 0) return addDays(day, count * (unit === 'week' ? 7 : 1));
  return later(addDays(day, 1), count - Number(weekdayOf(addDays(day, 1)) < 5), unit);
}

function date(month: number, dayOfMonth: number, year: string | undefined, today: Day): Days {
  const thisYear = Number(today.slice(0, 4));
  const years = year ? [Number(year.padStart(4, '20'))] : [thisYear - 1, thisYear, thisYear + 1];
  const days = years.flatMap((each) => dayOf(each, month, dayOfMonth) ?? []);
  const day = days.find((each) => year || daysBetween(each, today) <= JUST_PASSED_DAYS);
  if (!day) throw noSuchDate();
  return only(day);
}

function readSpan(text: string | undefined, frame: Frame): DaySpan {
  const { first, last } = readDays(text ?? '', { ...frame, base: frame.base ?? frame.today });
  if (!last) throw notPlain();
  return { first, last };
}

function onWeekdays({ first, last }: Days, weekdays: number[]): Days {
  if (!last) return { first, weekdays };
  const days = eachDay({ first, last }).filter((day) => weekdays.includes(weekdayOf(day)));
  if (!days[0]) throw contradiction(first);
  return { first: days[0], last: days.at(-1), weekdays };
}

/** "Next week after Tuesday", "Monday to Wednesday", "the Friday before the 15th". */
function limited([scope = '', fromLink, start, untilLink, end]: string[], frame: Frame): Days {
  const isOneDay = new RegExp(`^${WEEKDAY}$`).test(scope) && (fromLink ? !end : untilLink === 'before');
  if (!start && scope && untilLink === 'until' && !scope.endsWith('s'))
    return limited(['', 'from', completed(scope, end), untilLink, end ?? ''], frame);
  let { first, last, weekdays } = readDays(isOneDay ? '' : scope, { ...frame, anchor: [] });
  if (start) {
    const span = readSpan(start, last ? from(frame, first) : frame);
    first = latest(last ? first : span.first, fromLink === 'after' ? addDays(span.last, 1) : span.first);
  }
  if (end) {
    const span = readSpan(end, start || last ? from(frame, first) : frame);
    // "Before the end of the month" includes that end.
    const limit = untilLink === 'before' && !end.startsWith('end') ? addDays(span.first, -1) : span.last;
    last = earliest(last ?? limit, limit);
  }
  return isOneDay ? readDays(scope, from(frame, last ? addDays(last, -6) : first)) : { first, last, weekdays };
}

function portion(name = '', text: string | undefined, frame: Frame): Days {
  const { first, last } = readSpan(text, frame);
  const length = daysBetween(first, last);
  const [early, middle, late] = length < 7 ? [[0, 2], [1, 3], [3]] : [[0, 9], [10, 19], [length - 6]];
  const [start = 0, end = length] = (/^(?:late|end)/.test(name) ? late : name.startsWith('mid') ? middle : early) ?? [];
  // "Early in the week", said on a Friday.
  const skip = text === 'week' && addDays(first, end) < frame.today ? 7 : 0;
  return { first: addDays(first, start + skip), last: addDays(first, end + skip) };
}

/** Each pattern is for the whole text, and hands what it wraps back to `readDays`. The first that matches wins. */
const RULES: Record<string, (groups: string[], frame: Frame) => Days> = {
  '': (_, { today, anchor }) =>
    anchor[0] ? { first: earliest(...anchor), last: latest(...anchor) } : { first: today },
  '(week|month) after next': ([unit], { today }) => (unit === 'week' ? weekOf : monthOf)(today, 2),
  [`${NAME} after next`]: ([name], { today }) =>
    onWeekdays(weekOf(onOrAfter(addDays(today, 1), weekdaysIn(name)[0] ?? 0), 1), weekdaysIn(name)),
  '(?:(\\d{1,3}) )?(day|week)s? (from|after|before) (.+)': ([count, unit, link, text], frame) => {
    const day = later(
      readSpan(text, { ...frame, anchor: [] }).first,
      Number(count ?? 1) * (link === 'before' ? -1 : 1),
      unit,
    );
    return !count && unit === 'week' ? weekOf(day) : only(day);
  },
  '(.+) onward': ([text = ''], frame) => limited(['', 'from', text], frame),
  '(?=.*\\b(?:from|after|until|before) )(.*?) ?(?:\\b(from|after) (.+?))? ?(?:\\b(until|before) (.+))?': limited,

  // Parts of a week or a month
  'later (?:this )?(week|month)|rest (?:this )?(week|month)': ([later, unit = later], { today }) => {
    const first = addDays(today, later ? 1 : 0);
    return { first, last: (unit === 'week' ? weekOf : monthOf)(first).last };
  },
  '(early|earlier|beginning|start|mid(?! ?week)|middle|later?|end) (.+)|(.+) (early|late)': (
    [a, b, text = b, name = a],
    frame,
  ) => portion(name, text, frame),
  [`last day ${A_MONTH}`]: ([month], frame) => only(readSpan(month, frame).last),
  [`([1-5]th|last) (?:week|${NAME}) ${A_MONTH}`]: ([nth = '', name, month], frame) => {
    const { first, last } = readSpan(month, frame);
    const week = nth === 'last' ? addDays(last, -6) : addDays(first, (Number(nth[0]) - 1) * 7);
    const start = name ? onOrAfter(week, weekdaysIn(name)[0] ?? 0) : week;
    if (start > last) throw noSuchDate();
    return { first: start, last: addDays(start, name ? weekdaysIn(name).length - 1 : 6) };
  },

  // Weekdays
  [`(?=.*(?:day|end)s$)${NAME}s|(week ?day)|any ${NAME}`]: (names, { today }) => ({
    first: today,
    weekdays: weekdaysIn(names.find(Boolean)),
  }),
  [NAME]: ([name], { today, base, anchor }) => {
    const weekdays = weekdaysIn(name);
    const near = anchor.find((day) => weekdays.includes(weekdayOf(day))) ?? anchor[0];
    const first = earliest(...weekdays.map((weekday) => onOrAfter(base ?? today, weekday)));
    // "Monday", said on a Monday, may be today or the next.
    const last = !base && first === today && weekdays.length === 1 ? addDays(today, 7) : weekOf(first).last;
    return onWeekdays(near ? weekOf(near) : { first, last }, weekdays);
  },
  [`this ${NAME}`]: ([name = ''], frame) => readDays(name, from(frame, frame.today)),
  [`(next|following|last) ${NAME}`]: ([which, name], { today }) =>
    onWeekdays(weekOf(today, stepOf(which)), weekdaysIn(name)),
  // Beside a date, "next" is too loose to overrule it.
  [`(?:(.+?) )??(?:next |this |any )?${NAME}s?(?: (.+))?`]: ([before = '', name, after = ''], frame) => {
    const text = `${before} ${after}`.trim();
    const days = readDays(text, frame);
    const isWholeWeek = days.first === days.last && (name === 'weekend' || /\d weeks?$/.test(text));
    return onWeekdays(isWholeWeek ? weekOf(days.first) : days, weekdaysIn(name));
  },

  // Dates
  '(\\d{4})/(\\d\\d?)/(\\d\\d?)': ([year, month, day], { today }) => date(Number(month), Number(day), year, today),
  '(\\d\\d?)/(\\d\\d?)(?:/(\\d{4}|\\d\\d))?': ([a, b, year], { today, country }) => {
    const [month, day] = (orderOfCountry(country) === 'dmy' ? Number(b) > 12 : Number(a) <= 12) ? [a, b] : [b, a];
    return date(Number(month), Number(day), year, today);
  },
  [`(${MONTH}) (\\d\\d?)th(?: (\\d{4}))?`]: ([month, day, year], { today }) =>
    date(monthNamed(month), Number(day), year, today),
  '(\\d\\d?)th(?: month| (this month|next month))?': ([day = '', month], frame) => {
    const {
      today,
      base = today,
      anchor: [near = base],
    } = frame;
    const off = (each: Day): number => Math.abs(daysBetween(near, each));
    const days = eachDay(month ? readSpan(month, frame) : { first: base, last: addDays(near, 62) });
    const [found] = days.filter((each) => Number(each.slice(8)) === Number(day)).sort((a, b) => off(a) - off(b));
    if (!found) throw noSuchDate();
    return only(found);
  },
  [`(${MONTH})(?: ((?:19|20)\\d\\d))?`]: ([month, year], { today }) => {
    const ahead = monthNamed(month) - Number(today.slice(5, 7));
    return monthOf(today, year ? ahead + 12 * (Number(year) - Number(today.slice(0, 4))) : (ahead + 12) % 12);
  },

  // Counted from today
  '(yesterday|today|tomorrow)(?: (.+))?': ([name, text], frame) => {
    const day = addDays(frame.today, name === 'today' ? 0 : name === 'tomorrow' ? 1 : -1);
    if (text && readDays(text, frame).first !== day) throw contradiction(day);
    return only(day);
  },
  'next business day': (_, { today }) => only(later(today, 1, 'business day')),
  '(within (?:next )?|next )?(\\d{1,3}) (day|business day|week|month)s?(?: out)?': (
    [within, count, unit],
    { today },
  ) => {
    const day = later(today, Number(count), unit);
    return within ? { first: today, last: day } : { first: day, last: addDays(day, unit === 'month' ? 6 : 0) };
  },
  // Nobody means the week that is ending by "this week" on a Sunday.
  '(?:(next|last|this) )?week': ([which], { today }) => weekOf(today, stepOf(which) || Number(weekdayOf(today) === 6)),
  '(?:(next|last|this) )?month': ([which], { today }) => monthOf(today, stepOf(which)),
  'week (.+)': ([text], frame) => weekOf(readSpan(text, frame).first),
};

const COMPILED = Object.entries(RULES).map(([source, read]) => [new RegExp(`^(?:${source})$`), read] as const);

export function readDays(text: string, frame: Frame): Days {
  for (const [pattern, read] of COMPILED) {
    const match = pattern.exec(text);
    if (match) return read(match.slice(1), frame);
  }
  throw notPlain();
}

/** A bare weekday or date takes the week or the month that its neighbour names: "Monday or Friday next week". */
export function completed(text: string, neighbour = ''): string {
  const kind = [new RegExp(`\\b${WEEKDAY}\\b`), /\d+th/].find((each) => each.exec(text)?.[0] === text);
  const lends = /\dth/.test(text) ? new RegExp(`month|${MONTH}`) : /week|^next /;
  return kind?.test(neighbour) && lends.test(neighbour) ? neighbour.replace(kind, text) : text;
}
