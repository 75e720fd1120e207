import { orderOfCountry } from '#libs/csv/dates.ts';
import { type DaySpan, dayOf, daysBetween, earliest, monthOf, onOrAfter, weekOf } from '#libs/time/days.ts';
import { addDays, type Day, type LocalTime, weekdayOf } from '#libs/time/zone.ts';
import { MONTHS, WEEKDAYS } from '../spoken-time.ts';
import { noSuchDate, unclear } from './problems.ts';
import { MONTH, NOT_A_CLOCK } from './tidy.ts';

/** What a phrase says about days. Each field narrows the others. */
export interface DayWords {
  span?: DaySpan;
  weekdays?: number[];
  /** "Tuesdays" and "weekends", as against the coming one. */
  every?: boolean;
  dayOfMonth?: number;
  /** "The second Tuesday" or "the second week" of the span; -1 is the last. */
  nth?: number;
  portion?: 'early' | 'middle' | 'late';
  /** "A week from" and "the day after". */
  daysLater?: number;
  /** "The week of". */
  wholeWeek?: boolean;
  /** "In two weeks" is one day, but lets a weekday pick another day of that week. */
  loose?: boolean;
}

/** Minutes since midnight. Unless it is `certain`, it may also mean twelve hours later. */
export interface Clock {
  minute: number;
  certain: boolean;
}

export type Link = 'after' | 'from' | 'between' | 'before' | 'until' | 'to' | 'and' | 'or' | 'not' | 'but';

/** One thing that a caller said. */
export type Term =
  | { days: DayWords }
  | { clock: Clock }
  | { part: [from: number, until: number] }
  | { link: Link }
  /** Makes a limit of what came just before: "three or later". */
  | { onward: 'from' | 'until' }
  | { prefer: 'earliest' | 'latest' | 'spread' };

/** What the words are heard against. */
export interface Frame {
  now: LocalTime;
  country: string;
  /** The appointment being moved, which "the same time" refers to. */
  current?: LocalTime;
}

type Reader = (groups: (string | undefined)[], frame: Frame) => Term | Term[];

const WEEKDAY = `(${WEEKDAYS.join('|').toLowerCase()}|mon|tues?|weds?|thu|thurs?|fri|sat|sun)`;
const YEAR = String.raw`(?: (?:, |of )?((?:19|20)\d\d|20 [2-4]\d|(?:next|this|last) year)\b${NOT_A_CLOCK})?`;
const COUNT = String.raw`(\d{1,3}|(?:a )?couple(?: of)?|(?:a )?few|several)`;
// A date without a year that went by this lately is more likely a slip than a wish for next year.
const JUST_PASSED_DAYS = 31;

const indexIn = (names: string[], word = ''): number =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));
const span = (first: Day, last = first): Term => ({ days: { span: { first, last } } });
const part = (from: number, until: number): Term => ({ part: [from * 60, until * 60] });
const stepOf = (word = ''): number => (/next|following/.test(word) ? 1 : /last|past/.test(word) ? -1 : 0);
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
  if (unit !== 'month') return addDays(today, count * (unit === 'week' ? 7 : 1));
  const { first, last } = monthOf(today, count);
  return earliest(addDays(first, Number(today.slice(8)) - 1), last);
}

function clock(hours: string | undefined, minutes: number, mark: string | undefined): Term {
  const hour = Number(hours);
  const half = mark === 'am' || mark === 'pm';
  if (hour > 24 || minutes > 59 || (mark === 'am' && hour > 12)) throw unclear();
  const certain = half || mark === 'h' || hour > 12 || !!hours?.startsWith('0');
  const base = half ? (hour % 12) + (mark === 'pm' ? 12 : 0) : certain ? hour : hour % 12;
  return { clock: { minute: base * 60 + minutes, certain } };
}

function current({ current }: Frame): LocalTime {
  if (!current) throw unclear();
  return current;
}

const HALF = '(?: oclock)?(?: ?(am|pm|h)\\b)?';

// At each word the first rule that matches wins, so longer phrases come first.
const RULES: [string, Reader | Term | Term[]][] = [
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
  [
    String.raw`(${MONTH}) (?:the )?(\d\d?)(?:th)?\b${NOT_A_CLOCK}${YEAR}`,
    ([month, day, year], { now }) => date(indexIn(MONTHS, month) + 1, Number(day), year, now.day),
  ],
  [
    String.raw`(?<!\bat )(\d\d?)(?:th)? (?:day )?(?:of )?(${MONTH})\b${YEAR}`,
    ([day, month, year], { now }) => date(indexIn(MONTHS, month) + 1, Number(day), year, now.day),
  ],
  [
    `([1-5]th|last) (?:full )?(?:week|(weekend)|${WEEKDAY})(?= (?:of|in) )`,
    ([nth, weekend, name]) => {
      const weekdays = weekend ? [5, 6] : name ? [indexIn(WEEKDAYS, name)] : undefined;
      return { days: { nth: Number(nth?.[0]) || -1, weekdays } };
    },
  ],
  ['last day(?= of)', { days: { dayOfMonth: -1 } }],
  [String.raw`(\d\d?)th|(?<=\bthe )(\d\d?)\b${NOT_A_CLOCK}`, ([a, b]) => ({ days: { dayOfMonth: Number(a ?? b) } })],
  ['may (?:i|we|be|have|need|not|work)', []],
  [`(${MONTH})\\b${YEAR}`, ([month, year], { now }) => namedMonth(month, year, now.day)],

  // Days counted from today
  ['today|(?<=between |from )now|(?:this|later this) (?=morning|afternoon|evening)', (_, { now }) => span(now.day)],
  ['tonight', (_, { now }) => [span(now.day), part(17, 24)]],
  ['tomorrows?|tomm?orr?ow|tmrw', (_, { now }) => span(addDays(now.day, 1))],
  [`yesterday|last night|${COUNT} (?:day|week|month)s? ago`, (_, { now }) => span(addDays(now.day, -1))],
  [
    '(later|earlier) (?:on )?(?:that|the same) day',
    ([way], frame) => {
      const { day, minute } = current(frame);
      return [span(day), { link: way === 'later' ? 'after' : 'before' }, { clock: { minute, certain: true } }];
    },
  ],
  ['(?:same|that) day', (_, frame) => span(current(frame).day)],
  ['same time', (_, frame) => ({ clock: { minute: current(frame).minute, certain: true } })],
  [
    `${COUNT} (day|week)s? (later|earlier)`,
    ([count, unit, way], frame) => span(later(current(frame).day, countOf(count) * (way === 'later' ? 1 : -1), unit)),
  ],
  [
    `(?:within(?: the next)?|next|coming) ${COUNT} (day|week|month)s?`,
    ([count, unit], { now }) => span(now.day, later(now.day, countOf(count), unit)),
  ],
  [
    String.raw`(\d\d?) (?:or|to) (\d\d?) (day|week|month)s?(?: from now)?`,
    ([least, most, unit], { now }) => span(later(now.day, Number(least), unit), later(now.day, Number(most), unit)),
  ],
  ['week after next', (_, { now }) => ({ days: { span: weekOf(now.day, 2) } })],
  ['month after next', (_, { now }) => ({ days: { span: monthOf(now.day, 2) } })],
  [
    `(?:in )?${COUNT} (day|week)s? (from|after|on|before)(?! now)|(day|week) (after|before)`,
    ([count = '1', unit, way, bareUnit, bareWay]) => {
      const days = countOf(count) * ((unit ?? bareUnit) === 'week' ? 7 : 1);
      return { days: { daysLater: (way ?? bareWay) === 'before' ? -days : days, wholeWeek: bareUnit === 'week' } };
    },
  ],
  [
    `${COUNT} (day|week|month)s?(?: from now)?`,
    ([count, unit], { now }) => {
      const day = later(now.day, countOf(count), unit);
      if (!Number(count) || unit === 'month') return span(day, addDays(day, unit === 'day' ? 2 : 6));
      return { days: { span: { first: day, last: day }, loose: unit === 'week' } };
    },
  ],
  [
    String.raw`in (\d{1,3}|half 1) (hour|minute|min)s?`,
    ([count, unit], { now }) => {
      const minute = now.minute + (Number(count) || 0.5) * (unit === 'hour' ? 60 : 1);
      const day = span(addDays(now.day, Math.floor(minute / 1440)));
      return [day, { link: 'from' }, { clock: { minute: minute % 1440, certain: true } }, { prefer: 'earliest' }];
    },
  ],
  [String.raw`for (?:\d+|half 1) (?:hour|minute)s?`, []],

  // Weeks and weekdays
  ['week (?:of|beginning|starting|commencing)', { days: { wholeWeek: true } }],
  [
    'weekdays?|week days?|(?:business|working|work) days?|during the week',
    { days: { weekdays: [0, 1, 2, 3, 4], every: true } },
  ],
  ['weekend of(?= (?:the )?(?:\\d|[a-z]+ \\d))', { days: { weekdays: [5, 6], wholeWeek: true } }],
  [
    `(?:next (?:available|free|open)|soonest|earliest) ${WEEKDAY}`,
    ([name]) => [{ days: { weekdays: [indexIn(WEEKDAYS, name)], every: true } }, { prefer: 'earliest' }],
  ],
  ['weekends|(?:an?|any) weekend', { days: { weekdays: [5, 6], every: true } }],
  [
    '(?:(next|last) )?weekend( after next)?',
    ([which, afterNext], { now }) => {
      const { last } = weekOf(now.day, afterNext ? 2 : stepOf(which));
      return which || afterNext ? span(addDays(last, -1), last) : { days: { weekdays: [5, 6] } };
    },
  ],
  ['later (?:on )?(?:this|in the) week', (_, { now }) => span(addDays(now.day, 1), weekOf(addDays(now.day, 1)).last)],
  ['later (?:on )?(?:this|in the) month', (_, { now }) => span(addDays(now.day, 1), monthOf(addDays(now.day, 1)).last)],
  ['mid ?week', { days: { weekdays: [1, 2, 3] } }],
  [
    '(next|following|last|this coming|coming|this|the(?! week (?:of|after|before|beginning|starting|commencing))) week',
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
    `(${WEEKDAYS.join('|').toLowerCase()})s|(?:any|every|a) ${WEEKDAY}`,
    ([a, b]) => ({ days: { weekdays: [indexIn(WEEKDAYS, a ?? b)], every: true } }),
  ],
  [
    `(?:(next|following|last|this past|this) )?${WEEKDAY}( after next| week(?! of| after))?`,
    ([which, name, afterNext], { now }) => {
      const weekdays = [indexIn(WEEKDAYS, name)];
      const coming = onOrAfter(now.day, weekdays[0] ?? 0);
      if (afterNext) return span(addDays(coming, weekdayOf(coming) === now.weekday && afterNext !== ' week' ? 14 : 7));
      if (stepOf(which) < 0) return span(addDays(coming, -7));
      if (which === 'this' && coming === now.day) return { days: { weekdays, span: { first: coming, last: coming } } };
      return { days: { weekdays, span: stepOf(which) > 0 ? weekOf(now.day, 1) : undefined } };
    },
  ],

  // Times of day
  [
    String.raw`(half|quarter|\d\d?)(?: minutes?)? past (\d\d?|noon)${HALF}|(half|quarter(?= after)) (?:after )?(\d\d?)${HALF}`,
    ([a, b, c, ...rest]) => {
      const [past, hour, mark] = a ? [a, b, c] : rest;
      return clock(
        hour === 'noon' ? '12' : hour,
        Number(past) || (past === 'half' ? 30 : 15),
        hour === 'noon' ? 'pm' : mark,
      );
    },
  ],
  [
    String.raw`(quarter|2[05](?= to)|\d\d?(?= minutes))(?: minutes)? (?:to|till?|of|before) (\d\d?)${HALF}`,
    ([short, hour, mark]) => clock(hour, -(Number(short) || 15), mark),
  ],
  ['(?:12 (?:oclock )?)?noon|(?<=after |before |by |until |at )midday', { clock: { minute: 720, certain: true } }],
  ['(?:12 )?midnight', { clock: { minute: 1440, certain: true } }],
  [
    String.raw`(\d\d?)(?:[:. h]([0-5]\d)(?::\d\d)?(?!th| (?:of )?${MONTH}\b))?${HALF}`,
    ([hour, minutes = '0', mark]) => clock(hour, Number(minutes), mark),
  ],
  [String.raw`(?!20[2-9]\d)(\d\d?)([0-5]\d)${HALF}`, ([hour, minutes, mark]) => clock(hour, Number(minutes), mark)],
  ['early (?:in the )?mornings?|mornings? (?:, )?early', part(0, 10)],
  ['mid ?mornings?', part(9, 11.5)],
  ['later? (?:in the )?mornings?', part(10, 12)],
  ['early (?:in the )?afternoons?', part(12, 15)],
  ['mid ?afternoons?', part(14, 16.5)],
  ['later? (?:in the )?afternoons?', part(15, 18)],
  ['early (?:in the )?evenings?', part(16.5, 19.5)],
  ['mornings?|am|before lunch(?: ?time)?|early in the day|start of the day', part(0, 12)],
  ['afternoons?|pm', part(12, 17)],
  ['(?:late )?(?:evenings?|nights?)|after (?:work|dinner|hours)', part(17, 24)],
  ['before work', part(0, 9)],
  ['after lunch(?: ?time)?', part(13, 24)],
  ['after school|later? in the day|end of (?:the )?day', part(15, 24)],
  ['lunch(?: ?time)?|mid ?day|middle of the day', part(11.5, 14)],

  // How the rest fits together
  [
    '(?:or|and) (?:any ?time )?(?:later|after)(?= ,|$| on| next| this| tomorrow)|onwards?|(?<=.)at the earliest',
    { onward: 'from' },
  ],
  ['or (?:earlier|before|sooner)(?= ,|$| on| next| this| tomorrow)|at the latest', { onward: 'until' }],
  ['as late as|latest|last (?:available|slot|appointment|opening|thing)', { prefer: 'latest' }],
  [
    'asap|as (?:early|quick(?:ly)?|fast) as|soon(?:est|er)?(?! than)|earliest|now|right away|straight away|immediately|urgent(?:ly)?|next (?:available|open(?:ing)?|free|slot|appointment|possible)',
    { prefer: 'earliest' },
  ],
  ['early|earlier(?! than)|beginning|start of|1th half', { days: { portion: 'early' } }],
  ['mid|middle', { days: { portion: 'middle' } }],
  ['later?(?! than)(?! today)|end', { days: { portion: 'late' } }],
  [
    'any(?: ?(?:time|day|thing))?|when ?ever|what ?ever|some ?time|flexible|no preference|no rush|doesnt matter|dont (?:mind|care)|availab(?:le|ility)|openings?',
    { prefer: 'spread' },
  ],
  [
    '(?:no|not|nothing|cant)(?: free| available| home| back| do| come)? (?:before|until|till?|(?:earlier|sooner) than)|(?:on|at) or after|starting|from|as of',
    { link: 'from' },
  ],
  ['(?:no|not|nothing) (?:after|past|later than)|(?:on|at) or before|by|up (?:to|until)', { link: 'until' }],
  ['after|past|later than', { link: 'after' }],
  ['before|prior to|(?:earlier|sooner) than', { link: 'before' }],
  ['between', { link: 'between' }],
  ['to|through|thru|until|till?', { link: 'to' }],
  ['and', { link: 'and' }],
  ['or|otherwise|if not|failing that', { link: 'or' }],
  // Whether these rule out what came before or what follows cannot be told.
  [
    '(?:doesnt|does not|wont|will not|dont) (?:work|suit)|(?:no|not|isnt) good|(?:is|are) (?:out|bad)',
    () => {
      throw unclear();
    },
  ],
  [
    'not|no(?= \\w+(?:days|ings|noons|ends)\\b)|except|excluding|other than|apart from|besides|instead of|rather than|cant|cannot|avoid|busy|away',
    { link: 'not' },
  ],
  [
    String.raw`(?<=(?:any ?(?:time|day|thing)|ever|every day)(?: \w+ week)? )but(?= (?:the )?(?:${WEEKDAY}s?|\d+th|today|tomorrow|mornings?|afternoons?)\b)`,
    { link: 'not' },
  ],
  ['but|maybe|perhaps|(?:how|what) about|prefer(?:ably)?', { link: 'but' }],
];

const READERS = RULES.map(([source, read]) => [new RegExp(`(?:${source})(?: |$|(?<= ))`, 'y'), read] as const);

/** Picks out the terms in tidied words. Other words are passed over, but a number never is. */
export function readTerms(text: string, frame: Frame): Term[] {
  const terms: Term[] = [];
  let at = 0;
  function readOne(): number {
    for (const [pattern, read] of READERS) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      terms.push(...[typeof read === 'function' ? read(match.slice(1), frame) : read].flat());
      return match[0].length;
    }
    const [word = ''] = text.slice(at).split(' ', 1);
    if (/\d/.test(word)) throw unclear();
    return word.length + 1;
  }
  while (at < text.length) at += readOne();
  return terms;
}
