import { orderOfCountry } from '#libs/time/date-order.ts';
import { addMonths, dayOf, daysBetween, MONTHS, monthOf, onOrAfter, WEEKDAYS, weekOf } from '#libs/time/days.ts';
import { addDays, DAY_MINUTES, type Day, weekdayOf } from '#libs/time/zone.ts';
import { noSuchDate, refuse } from './problems.ts';
import { NIGHT, type Phrase, span, type Term } from './terms.ts';
import { MONTH, NOT_A_CLOCK } from './tidy.ts';

export const WEEKDAY = `(${WEEKDAYS.join('|').toLowerCase()}|mon|tues?|weds?|thu|thurs?|fri|sat|sun)`;
const YEAR = String.raw`(?: (?:, |of )?((?:19|20)\d\d|20 [2-4]\d|(?:next|this|last) year)\b${NOT_A_CLOCK})?`;
const COUNT = String.raw`(\d{1,3}|(?:a )?couple(?: of)?|(?:a )?few|several)`;
const WEEKEND = [5, 6];
// A date without a year that went by this lately is more likely a slip than a wish for next year.
const JUST_PASSED_DAYS = 31;

const indexIn = (names: string[], word = ''): number =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));
const stepOf = (word = ''): number => Number(/next|following/.test(word)) - Number(/last|past/.test(word));
const countOf = (word = ''): number => Number(word) || (word.includes('couple') ? 2 : 3);

function yearOf(written: string, today: Day): number {
  if (written.endsWith('year')) return Number(today.slice(0, 4)) + stepOf(written);
  return Number(written.replace(' ', '')) + (written.length === 2 ? 2000 : 0);
}

function date(month: number, dayOfMonth: number, year: string | undefined, today: Day): Term {
  const thisYear = Number(today.slice(0, 4));
  const years = year ? [yearOf(year, today)] : [thisYear - 1, thisYear, thisYear + 1];
  const day = years
    .map((each) => dayOf(each, month, dayOfMonth))
    .find((day) => day && (year || daysBetween(day, today) <= JUST_PASSED_DAYS));
  if (!day) throw noSuchDate();
  return span(day);
}

function namedMonth(name: string | undefined, year: string | undefined, today: Day): Term {
  const ahead = indexIn(MONTHS, name) + 1 - Number(today.slice(5, 7));
  const months = year ? ahead + 12 * (yearOf(year, today) - Number(today.slice(0, 4))) : (ahead + 12) % 12;
  return { days: { span: monthOf(today, months) } };
}

function later(today: Day, count: number, unit = ''): Day {
  return unit === 'month' ? addMonths(today, count) : addDays(today, count * (unit === 'week' ? 7 : 1));
}

function workingDaysLater(day: Day, count: number): Day {
  const next = addDays(day, 1);
  return count === 0 ? day : workingDaysLater(next, weekdayOf(next) < 5 ? count - 1 : count);
}

export const DAY_PHRASES: Phrase[] = [
  // Dates
  [
    String.raw`(\d{4})/(\d\d?)/(\d\d?)`,
    ([year, month, day], { now }) => date(Number(month), Number(day), year, now.day),
  ],
  [
    String.raw`(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?`,
    ([a, b, year], { now, country }) => {
      const [month, day] = (orderOfCountry(country) === 'dmy' ? Number(b) > 12 : Number(a) <= 12) ? [a, b] : [b, a];
      return date(Number(month), Number(day), year, now.day);
    },
  ],
  // "August 16th"
  [
    String.raw`(${MONTH}) (?:the )?(\d\d?)(?:th)?\b${NOT_A_CLOCK}${YEAR}`,
    ([month, day, year], { now }) => date(indexIn(MONTHS, month) + 1, Number(day), year, now.day),
  ],
  // "The 16th of August"
  [
    String.raw`(?<!\bat )(\d\d?)(?:th)? (?:day )?(?:of )?(${MONTH})\b(?! (?:the )?\d\d?th)${YEAR}`,
    ([day, month, year], { now }) => date(indexIn(MONTHS, month) + 1, Number(day), year, now.day),
  ],
  // "The second Tuesday in February"
  [
    `([1-5]th|last) (?:full )?(?:week|(weekend)|${WEEKDAY})(?= (?:of |in |(?:this|next) month|${MONTH}\\b(?! \\d)))`,
    ([nth, weekend, name]) => {
      const weekdays = name ? [indexIn(WEEKDAYS, name)] : undefined;
      return { days: { nth: Number(nth?.[0]) || -1, weekdays: weekend ? WEEKEND : weekdays } };
    },
  ],
  [
    `(?:next (?:available|free|open)|(?:soonest|earliest)(?: available)?) ${WEEKDAY}`,
    ([name]) => [{ days: { weekdays: [indexIn(WEEKDAYS, name)], every: true } }, { prefer: 'earliest' }],
  ],
  ['(1|2)th half', ([half]) => ({ days: { portion: half === '1' ? 'early' : 'late' } })],
  // "The second one" points at something that the model said, and "for six weeks" is a length.
  [`[1-5]th (?:1$|slot|time|opening|appointment)|for ${COUNT} (?:day|week|month)s?(?! from)`, refuse],
  // "Wednesday 20", which is too high for an hour
  [`(?<=${WEEKDAY} )(1[3-9]|2\\d|3[01])(?= ,|$| at )`, ([, day]) => ({ days: { dayOfMonth: Number(day) } })],
  ['last day(?= of)', { days: { dayOfMonth: -1 } }],
  [String.raw`(\d\d?)th|(?<=\bthe )(\d\d?)\b${NOT_A_CLOCK}`, ([a, b]) => ({ days: { dayOfMonth: Number(a ?? b) } })],
  [`(${MONTH})\\b${YEAR}`, ([month, year], { now }) => namedMonth(month, year, now.day)],

  // Days counted from today
  ['today|(?<=between |from )now|(?:this|later this) (?=morning|afternoon|evening)', (_, { now }) => span(now.day)],
  // In the small hours, tonight is not over yet.
  [
    'tonight',
    (_, { now }) => [span(addDays(now.day, now.minute + DAY_MINUTES < NIGHT[1] ? -1 : 0), now.day), { part: NIGHT }],
  ],
  ['tomorrow', (_, { now }) => span(addDays(now.day, 1))],
  ['yesterday', (_, { now }) => span(addDays(now.day, -1))],
  [
    `(?:within(?: the next)?|next|coming) ${COUNT} (day|week|month)s?`,
    ([count, unit], { now }) => span(now.day, later(now.day, countOf(count), unit)),
  ],
  [
    String.raw`(\d\d?) (?:or|to) (\d\d?) (day|week|month)s?(?: from now)?`,
    ([least, most, unit], { now }) => span(later(now.day, Number(least), unit), later(now.day, Number(most), unit)),
  ],
  [
    String.raw`(?<=\bin )([2-9]) ${WEEKDAY}s|([2-9]) ${WEEKDAY}s from (?:now|today)`,
    ([a, b, count = a, name = b], { now }) =>
      span(addDays(onOrAfter(addDays(now.day, 1), indexIn(WEEKDAYS, name)), 7 * (Number(count) - 1))),
  ],
  [
    `(within )?(?:(\\d\\d?)|next) (?:business |working |work ?|week ?)days?(?: from (?:now|today))?`,
    ([within, count = '1'], { now }) => {
      const day = workingDaysLater(now.day, Number(count));
      return span(within ? now.day : day, day);
    },
  ],
  [
    String.raw`within (?:the )?(?:next )?(?:(\d{1,3}) )?hours?`,
    ([count = '1'], { now }) => [
      span(now.day, addDays(now.day, Math.floor((now.minute + Number(count) * 60) / DAY_MINUTES))),
      { prefer: 'earliest' },
    ],
  ],
  ['week after next', (_, { now }) => ({ days: { span: weekOf(now.day, 2) } })],
  ['month after next', (_, { now }) => ({ days: { span: monthOf(now.day, 2) } })],
  // "A week from" and "the day after", before the day that they count from
  [
    `(?:in )?${COUNT} (day|week)s? (from|after|on|before)(?! now)|(day|week) (after|before)`,
    ([count = '1', unit, way, bareUnit, bareWay]) => {
      const days = countOf(count) * ((unit ?? bareUnit) === 'week' ? 7 : 1);
      return { days: { daysLater: (way ?? bareWay) === 'before' ? -days : days, wholeWeek: bareUnit === 'week' } };
    },
  ],
  [
    `${COUNT} (day|week|month)s?(?: from now| away| out)?`,
    ([count, unit], { now }) => {
      const day = later(now.day, countOf(count), unit);
      if (!Number(count) || unit === 'month') return span(day, addDays(day, unit === 'day' ? 2 : 6));
      return span(day, day, { loose: unit === 'week' });
    },
  ],
  [
    String.raw`in (\d{1,3}) (hour|minute)s?`,
    ([count, unit], { now }) => {
      const minute = now.minute + Number(count) * (unit === 'hour' ? 60 : 1);
      const day = span(addDays(now.day, Math.floor(minute / DAY_MINUTES)));
      return [
        day,
        { link: 'from' },
        { clock: { minute: minute % DAY_MINUTES, certain: true } },
        { prefer: 'earliest' },
      ];
    },
  ],

  // Weeks and weekdays
  ['week (?:of|beginning|starting|commencing)', { days: { wholeWeek: true } }],
  [
    'weekdays?|week days?|(?:business|working|work) days?|during the week',
    { days: { weekdays: [0, 1, 2, 3, 4], every: true } },
  ],
  ['weekend of(?= (?:the )?(?:\\d|[a-z]+ \\d))', { days: { weekdays: WEEKEND, wholeWeek: true } }],
  ['weekends|(?:an?|any) weekend', { days: { weekdays: WEEKEND, every: true } }],
  [
    '(?:(next|last|this) )?weekend( after next)?',
    ([which, afterNext], { now }) => {
      const { last } = weekOf(now.day, afterNext ? 2 : stepOf(which));
      return which || afterNext
        ? span(addDays(last, -1), last, { weekdays: WEEKEND })
        : { days: { weekdays: WEEKEND } };
    },
  ],
  ['later (?:on )?(?:this|in the) week', (_, { now }) => span(addDays(now.day, 1), weekOf(addDays(now.day, 1)).last)],
  ['later (?:on )?(?:this|in the) month', (_, { now }) => span(addDays(now.day, 1), monthOf(addDays(now.day, 1)).last)],
  ['mid ?week', { days: { weekdays: [1, 2, 3] } }],
  [
    '(next|following|last|this coming|coming|this|all|the(?! week (?:of|after|before|beginning|starting|commencing))) week',
    ([which = ''], { now }) => {
      // Nobody means the week that is ending by "this week" on a Sunday, or by "the coming week" at a weekend.
      const isOver = now.weekday >= (which.includes('coming') ? 4 : 6);
      return { days: { span: weekOf(now.day, stepOf(which) || (isOver ? 1 : 0)) } };
    },
  ],
  ['(next|following|last|this|the) month', ([which], { now }) => ({ days: { span: monthOf(now.day, stepOf(which)) } })],
  [
    '(next|this) year',
    ([which], { now }) => {
      const year = yearOf(`${which} year`, now.day);
      return span(`${year}-01-01`, `${year}-12-31`);
    },
  ],
  [
    `(${WEEKDAYS.join('|').toLowerCase()})s|(?:any|a) ${WEEKDAY}`,
    ([a, b]) => ({ days: { weekdays: [indexIn(WEEKDAYS, a ?? b)], every: true } }),
  ],
  // "Friday", "next Friday", "the Friday after next", "Friday week"
  [
    `(?:(next|following|last|this(?: coming)?) )?${WEEKDAY}( after (?:next|this(?= ,|$| at ))| week(?! of| after))?`,
    ([which, name, afterNext], { now }) => {
      const weekdays = [indexIn(WEEKDAYS, name)];
      const coming = onOrAfter(now.day, weekdays[0] ?? 0);
      if (afterNext)
        return span(addDays(coming, weekdayOf(coming) === now.weekday && afterNext === ' after next' ? 14 : 7));
      if (stepOf(which) < 0) return span(addDays(coming, -7));
      if (which?.startsWith('this')) return span(coming, coming, { weekdays });
      return { days: stepOf(which) > 0 ? { weekdays, span: weekOf(now.day, 1), next: true } : { weekdays } };
    },
  ],
];
