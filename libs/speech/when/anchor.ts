// The anchor is what a call is talking about: the starts in its last offer, or else the visit being moved.
import { earliest, latest, weekOf } from '#libs/time/days.ts';
import { addDays, DAY_MINUTES, type LocalTime } from '#libs/time/zone.ts';
import type { Clause } from './clauses.ts';
import { nothingToCountFrom } from './problems.ts';
import { type DayWords, type Frame, type Phrase, span, type Term } from './terms.ts';

/** A clause that leaves out its day, week or month takes the anchor's. */
export function anchored(clause: Clause, anchor: LocalTime[]): Clause {
  const [best] = anchor;
  if (!best) return clause;
  const place = (words: DayWords = {}): DayWords => {
    const { span, every, daysLater, dayOfMonth, weekdays } = words;
    if (span || every || daysLater) return words;
    if (dayOfMonth) return { ...words, near: best.day };
    if (weekdays)
      return { ...words, span: weekOf((anchor.find(({ weekday }) => weekdays.includes(weekday)) ?? best).day) };
    const days = anchor.map(({ day }) => day);
    return { ...words, span: { first: earliest(...days), last: latest(...days) } };
  };
  // The other parts of "the Monday after the 20th" and "Friday to Monday" are counted from the first limit.
  const { on, from, until } = clause.days;
  if (on?.span && (from || until)) return clause;
  const key = from ? 'from' : until ? 'until' : 'on';
  return { ...clause, days: { ...clause.days, [key]: place(clause.days[key]) } };
}

function best({ anchor: [first] }: Frame): LocalTime {
  if (!first) throw nothingToCountFrom();
  return first;
}

/** The anchor's first start for "earlier", and its last for "later". */
function edge(frame: Frame, way: string | undefined): LocalTime {
  const inOrder = frame.anchor.toSorted((a, b) => a.day.localeCompare(b.day) || a.minute - b.minute);
  return inOrder.at(way === 'later' ? -1 : 0) ?? best(frame);
}

const signOf = (way = ''): number => (/earlier|before|previous/.test(way) ? -1 : 1);
const clock = (minute: number): Term => ({ clock: { minute, certain: true } });
const beyond = (way: string | undefined): Term => ({ link: way === 'later' ? 'after' : 'before' });
const nearestFirst = (way: string | undefined): Term => ({ prefer: way === 'later' ? 'earliest' : 'latest' });

/** The times of day past the anchor's. */
function hoursBeyond(way: string | undefined, frame: Frame): Term[] {
  const minutes = frame.anchor.map(({ minute }) => minute);
  const limit =
    way === 'later' ? Math.min(Math.max(...minutes) + 1, DAY_MINUTES - 1) : Math.max(Math.min(...minutes), 1);
  return [beyond(way), clock(limit)];
}

const WAY = '(earlier|later)';

/** These are read only where there is an anchor. Without one, "later in the day" is the late afternoon. */
export const BESIDE_ANCHOR: Phrase[] = [
  [
    `${WAY} (?:in the|(?:in )?that) (?:same )?week`,
    ([way], frame) => {
      const { day } = edge(frame, way);
      const { first, last } = weekOf(day);
      return way === 'later'
        ? span(addDays(day, 1), latest(last, addDays(day, 1)))
        : span(earliest(first, addDays(day, -1)), addDays(day, -1));
    },
  ],
  [
    String.raw`${WAY} (?:in the day|time of day)|${WAY}(?=$| ,| on | (?:that|the same) (?:day|morning|afternoon|evening)| \w+day$)(?<!(?:week|month|or|and) .*)(?! on (?:in|this|next)| today)`,
    ([a, b], frame) => hoursBeyond(a ?? b, frame),
  ],
  ['(?:the )?following week', (_, frame) => ({ days: { span: weekOf(best(frame).day, 1) } })],
  [String.raw`following(?= \w+day)`, (_, frame) => ({ days: { span: weekOf(best(frame).day, 1) } })],
];

/** These mean nothing without an anchor. */
export const FROM_ANCHOR: Phrase[] = [
  [
    `^(?:any ?(?:time|thing) |some ?(?:time|thing) |an? )?${WAY}(?: time| slot| appointment)?(?: instead| please)?$`,
    ([way], frame) => {
      const last = edge(frame, way);
      const thatDay = [span(last.day), ...hoursBeyond(way, { ...frame, anchor: [last] })];
      return [...thatDay, { link: 'or' }, beyond(way), span(last.day), nearestFirst(way)];
    },
  ],
  [`${WAY} (?:day|date)`, ([way], frame) => [beyond(way), span(edge(frame, way).day), nearestFirst(way)]],
  [
    String.raw`(\d{1,3}) (minute|hour|day|week)s? ${WAY}(?! than)`,
    ([count, unit, way], frame) => {
      const { day, minute } = best(frame);
      const steps = Number(count) * signOf(way);
      if (unit === 'day') return span(addDays(day, steps));
      if (unit === 'week') return span(addDays(day, steps * 7), undefined, { loose: true });
      const moved = minute + steps * (unit === 'hour' ? 60 : 1);
      const days = Math.floor(moved / DAY_MINUTES);
      return [span(addDays(day, days)), clock(moved - days * DAY_MINUTES)];
    },
  ],
  [
    'the (day|week) (after|before)(?: that)?(?=$| ,| at | in the )|(?:the (?=next))?(next|following|previous) day|(previous) (week)',
    ([a, b, c, d, e], frame) => {
      const [{ day }, sign] = [best(frame), signOf(b ?? c ?? d)];
      return (a ?? e) === 'week' ? { days: { span: weekOf(day, sign) } } : span(addDays(day, sign));
    },
  ],
  // "The same" is the visit's, even after an offer.
  [
    'same (day and time|day|time)( (?:next|the following) week$)?',
    ([what, week], frame) => {
      const { day, minute, weekday } = frame.visit ?? best(frame);
      if (!week) return [...(what === 'time' ? [] : [span(day)]), ...(what === 'day' ? [] : [clock(minute)])];
      // For a visit that is next week already, it can only mean the week after.
      const isFromToday = week.includes('next') && weekOf(day).first !== weekOf(frame.now.day, 1).first;
      return [{ days: { weekdays: [weekday], span: weekOf(isFromToday ? frame.now.day : day, 1) } }, clock(minute)];
    },
  ],
  ['that day|that(?= morning| afternoon| evening| night)', (_, frame) => span(best(frame).day)],
  ['(?:another|different|other) day', (_, frame) => [{ link: 'not' }, span(best(frame).day), { link: 'so' }]],
  ['(?:same|that) week|that(?= \\w+day)', (_, frame) => ({ days: { span: weekOf(best(frame).day) } })],
];
