import { type DaySpan, daysBetween, eachDay, earliest, latest, monthOf, onOrAfter, weekOf } from '#libs/time/days.ts';
import { addDays, type Day, weekdayOf } from '#libs/time/zone.ts';
import type { Clause } from './clauses.ts';
import { contradiction, noSuchDate, notPlain } from './problems.ts';
import type { DayWords } from './terms.ts';

/** With no `last`, it runs as far ahead as can be booked. */
export interface Days {
  first: Day;
  last?: Day;
  weekdays?: number[];
}

const only = (day: Day): DaySpan => ({ first: day, last: day });

function dateIn({ span, dayOfMonth, weekdays, near }: DayWords, today: Day): Day {
  const isMonth = span && daysBetween(span.first, span.last) > 7;
  // Beside a weekday, "next" is too loose to overrule a date.
  const within = span && (isMonth || !weekdays) ? span : { first: today, last: monthOf(near ?? today, 2).last };
  const off = (day: Day): number => Math.abs(daysBetween(near ?? within.first, day));
  const [day] = eachDay(within)
    .filter((day) => (dayOfMonth === -1 ? addDays(day, 1).endsWith('-01') : Number(day.slice(8)) === dayOfMonth))
    .sort((a, b) => off(a) - off(b));
  if (!day) throw span && !isMonth ? contradiction(span.first) : noSuchDate();
  return day;
}

export function nthIn({ first, last }: DaySpan, nth: number, weekdays: number[] | undefined): DaySpan {
  const week = nth < 0 ? addDays(last, -6) : addDays(first, (nth - 1) * 7);
  const start = weekdays ? onOrAfter(week, weekdays[0] ?? 0) : week;
  if (start > last) throw noSuchDate();
  return { first: start, last: addDays(start, (weekdays?.length ?? 7) - 1) };
}

function portionOf({ first, last }: DaySpan, portion: NonNullable<DayWords['portion']>): DaySpan {
  const length = daysBetween(first, last);
  const [from = 0, until = length] = (
    length < 7 ? { early: [0, 2], middle: [1, 3], late: [3] } : { early: [0, 9], middle: [10, 19], late: [length - 6] }
  )[portion];
  return { first: addDays(first, from), last: addDays(first, until) };
}

/** The days that some words name, counted from `today`. */
function resolve(words: DayWords, today: Day): Days {
  let { span, weekdays } = words;
  if (words.dayOfMonth) span = only(dateIn(words, today));
  else if (span && words.nth) span = nthIn(span, words.nth, weekdays);
  else if (span && words.portion && daysBetween(span.first, span.last) >= 6) {
    const portion = portionOf(span, words.portion);
    // "Early in the week", said on a Friday.
    span =
      portion.last < today && daysBetween(span.first, span.last) === 6
        ? portionOf(weekOf(today, 1), words.portion)
        : portion;
  }

  if (weekdays && !span) {
    if (words.every) return { first: today, weekdays };
    const first = earliest(...weekdays.map((weekday) => onOrAfter(today, weekday)));
    span = { first, last: onOrAfter(first, weekdays.at(-1) ?? 0) };
  }
  // "Two days after that" counts from a day that we do not know.
  if (!span && (words.daysLater || words.wholeWeek || words.nth)) throw notPlain();
  if (!span) return { first: today };

  if (weekdays && (words.loose || words.wholeWeek)) span = weekOf(span.first);
  if (weekdays) {
    const days = eachDay(span).filter((day) => weekdays?.includes(weekdayOf(day)));
    if (!days[0]) throw contradiction(span.first);
    span = { first: days[0], last: days.at(-1) ?? days[0] };
  }
  if (words.daysLater) {
    span = { first: addDays(span.first, words.daysLater), last: addDays(span.last, words.daysLater) };
    weekdays = undefined;
  }
  return words.wholeWeek && !weekdays ? weekOf(span.first) : { ...span, weekdays };
}

export function daysOf({ days: { on = {}, from, until, strictFrom, strictUntil }, negated }: Clause, today: Day): Days {
  const isBareWeekday = on.weekdays?.length === 1 && !on.span && !on.dayOfMonth && !on.daysLater && !on.every;
  if (!from && !until) {
    const days = resolve({ ...on, every: on.every || (negated && isBareWeekday) }, today);
    // "Monday", said on a Monday, may be today or the next.
    return isBareWeekday && days.last === today ? { ...days, last: addDays(today, 7) } : days;
  }

  const within = resolve({ ...on, every: true }, today);
  let { first, last } = within;
  if (from) {
    // "Monday to Wednesday next week".
    const week = from.weekdays && until?.weekdays && until.span && until.span.first < until.span.last && until.span;
    const start = resolve({ ...from, span: from.span ?? (week || undefined) }, latest(first, today));
    const limit = strictFrom ? addDays(start.last ?? start.first, 1) : start.first;
    first = last ? latest(first, limit) : limit;
  }
  if (until) {
    const end = resolve(until, latest(first, today));
    // "Before the end of the month" includes that end.
    const limit = strictUntil && until.portion !== 'late' ? addDays(end.first, -1) : (end.last ?? end.first);
    last = earliest(last ?? limit, limit);
  }
  // "The Monday after the fifteenth".
  if (isBareWeekday && !last) return resolve(on, first);
  // "The Friday before the fifteenth".
  if (isBareWeekday && last && !from && strictUntil && (until?.dayOfMonth || until?.span?.last === addDays(last, 1)))
    return resolve(on, addDays(last, -6));
  return { first, last, weekdays: within.weekdays };
}
