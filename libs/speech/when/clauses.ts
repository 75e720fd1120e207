import { common } from '#libs/time/days.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { contradiction, notPlain } from './problems.ts';
import type { Clock, DayPart, DayWords, Link, Term } from './terms.ts';

/** Something said outright, or as a lower or an upper limit. */
export interface Bounded<Value> {
  on?: Value;
  from?: Value;
  until?: Value;
  /** "After Monday" and "before three" leave out the limit itself. */
  strictFrom?: boolean;
  strictUntil?: boolean;
  /** The upper limit is for the end of the work, not its start. */
  doneBy?: boolean;
}

/** One choice that the caller gave, such as either half of "Monday morning or Friday after three". */
export interface Clause {
  negated: boolean;
  days: Bounded<DayWords>;
  clocks: Bounded<Clock>;
  part?: DayPart;
  /** The time came before the day, so it holds for the days that follow: "after three on Monday or Friday". */
  timeLeads?: boolean;
}

type Place = 'on' | 'from' | 'until';

const isEmpty = ({ on, from, until }: Bounded<unknown>): boolean => !(on || from || until);
const hasTime = (clause: Clause): boolean => !isEmpty(clause.clocks) || !!clause.part;

/** Where a value goes, given the word before it. "A to B" makes a lower limit of A. */
function placeOf<Value>(bounded: Bounded<Value>, link: Link | undefined, usual: Place): Place {
  if (link === 'after' || link === 'from' || link === 'between') {
    bounded.strictFrom = link === 'after';
    return 'from';
  }
  if ((link === 'to' || link === 'until') && bounded.on && !bounded.from)
    [bounded.from, bounded.on] = [bounded.on, undefined];
  if (link === 'before' || link === 'until' || link === 'done' || (link === 'to' && bounded.from)) {
    bounded.doneBy = link === 'done';
    bounded.strictUntil = link === 'before';
    return 'until';
  }
  return usual;
}

function narrowed(known: DayWords | undefined, more: DayWords): DayWords {
  if (!known?.span || !more.span) return { ...known, ...more, span: known?.span ?? more.span };
  const [wide, day] = more.span.first === more.span.last ? [known, more] : [more, known];
  // "Next Tuesday the twelfth": the date settles which Tuesday is meant.
  if (wide.weekdays && day.span?.first === day.span?.last) return { ...known, ...more, span: day.span };
  const span = common(known.span, more.span);
  if (span.first > span.last) throw contradiction((day.span ?? span).first);
  return { ...known, ...more, span };
}

/** A choice may leave out what its neighbour says: "Tuesday or Wednesday afternoon", "Friday at two or three". */
function share(clauses: Clause[]): Clause[] {
  return clauses.map((clause, at) => {
    const neighbours = [...clauses.slice(0, at).reverse(), ...clauses.slice(at + 1)];
    const leading = clauses.slice(0, at).findLast(({ timeLeads }) => timeLeads);
    const timed = [clause, leading ?? clause, ...clauses.slice(at + 1)].find(hasTime) ?? clause;
    let days = isEmpty(clause.days) ? (neighbours.find(({ days }) => !isEmpty(days))?.days ?? {}) : clause.days;
    if (days.on?.weekdays && !days.on.span && !days.on.dayOfMonth) {
      const spans = neighbours.map(({ days: { on } }, place) => on?.weekdays && !(on.next && place >= at) && on.span);
      days = { ...days, on: { ...days.on, span: spans.find((span) => span && span.first < span.last) || undefined } };
    }
    return { ...timed, days };
  });
}

/** Groups terms into the choices that the caller wants, of which there is at least one, and those ruled out. */
export function toClauses(terms: Term[]): Clause[] {
  let clause: Clause = { negated: false, days: {}, clocks: {} };
  const clauses = [clause];
  let link: Link | undefined;
  let dayPlace: Place = 'on';
  let last: Bounded<unknown> | undefined;
  let isBetween = false;
  const isList = terms.some((term) => 'link' in term && (term.link === 'or' || term.link === 'and'));

  function begin(negated = clause.negated): void {
    clause = { negated, days: {}, clocks: {} };
    clauses.push(clause);
    dayPlace = 'on';
  }

  function addDays(words: DayWords): void {
    clause.timeLeads ??= hasTime(clause);
    dayPlace = placeOf(clause.days, link, dayPlace);
    const known = clause.days[dayPlace];
    // A list with no "or": "Monday, Wednesday".
    if ((known?.weekdays && words.weekdays) || (known?.dayOfMonth && words.dayOfMonth)) {
      // "Not Monday, Tuesday" may rule out both, or ask for Tuesday.
      if (clause.negated && !isList) throw notPlain();
      begin();
    }
    clause.days[dayPlace] = narrowed(clause.days[dayPlace], words);
    last = clause.days;
  }

  function addClock(clock: Clock): void {
    // In "Monday at nine to Friday at five", the second time ends the range.
    const place = placeOf(clause.clocks, link ?? (dayPlace === 'until' && clause.clocks.on ? 'to' : undefined), 'on');
    if (clause.clocks[place]) {
      // In "one for two pm" the first number is no time.
      if (!isList) throw notPlain();
      begin();
    }
    clause.clocks[place] = clock;
    last = clause.clocks;
  }

  function addPart(part: DayPart): void {
    if ((link === 'to' || link === 'until') && clause.part) clause.part = [clause.part[0], part[1]];
    else if (link === 'before') clause.part = [0, part[0]];
    else if (link === 'done') addClock({ minute: part[0] || part[1], certain: true });
    else if (link === 'after' || link === 'from')
      clause.part = [part[link === 'after' ? 1 : 0], Math.max(part[1], DAY_MINUTES)];
    else {
      // "Tonight, late evening" narrows a part of the day, and "morning, afternoon" lists two.
      if (clause.part && (part[0] >= clause.part[1] || part[1] <= clause.part[0])) begin();
      clause.part = part;
    }
  }

  function addLink(word: Link): void {
    if (word === 'and' && isBetween) link = 'to';
    else if (word === 'not') begin(true);
    else if (word === 'or') begin();
    else if (word !== 'but' && word !== 'so') link = word;
    else if (clause.negated) begin(false);
    // "Next week but Friday" may rule Friday out, or ask for it.
    else if (word === 'but') throw notPlain();
    isBetween = word === 'between';
  }

  for (const term of terms) {
    if ('link' in term) addLink(term.link);
    else if ('onward' in term) {
      if (last?.on) [last[term.onward], last.on] = [last.on, undefined];
    } else if ('repeat' in term) {
      if (clause.negated) throw notPlain();
    } else if (!('prefer' in term || 'anyDay' in term)) {
      if (link === 'and') begin();
      if ('days' in term) addDays(term.days);
      else if ('clock' in term) addClock(term.clock);
      else addPart(term.part);
      link = undefined;
    }
  }
  // "The Monday after that": a limit that we cannot place must not be dropped.
  if (link === 'after' || link === 'before' || link === 'between' || link === 'done') throw notPlain();

  const said = clauses.filter((each) => hasTime(each) || !isEmpty(each.days));
  const ruledOut = said.filter(({ negated }) => negated);
  // In "Friday, not" the refusal comes after its day.
  if (clauses.some(({ negated }) => negated) && ruledOut.length === 0) throw notPlain();
  const wanted = share(said.filter(({ negated }) => !negated));
  const repeats = terms.some((term) => 'repeat' in term);
  const isAnyDay = terms.some((term) => 'anyDay' in term);
  const preferences = terms.flatMap((term) => ('prefer' in term ? [term.prefer] : []));
  if (said.length + preferences.length === 0 && !repeats && !isAnyDay) throw notPlain();

  // "The soonest afternoon", "any time" and "not Friday" look past the days that the call is talking about.
  const isOpen =
    preferences.includes('earliest') ||
    (wanted.length === 0 && (preferences.includes('spread') || ruledOut.some(({ days }) => !isEmpty(days))));
  if (wanted.length === 0) wanted.push({ negated: false, days: {}, clocks: {} });
  for (const each of wanted) {
    const { days } = each;
    // "Weekly, starting Tuesday" names the first visit, and so the weekday.
    if (repeats && days.from && !days.on && !days.until && !days.strictFrom) each.days = { on: days.from };
    if (isEmpty(days) ? isOpen || isAnyDay : isAnyDay && days.on)
      each.days = { ...days, on: { ...days.on, every: true } };
  }
  return [...wanted, ...ruledOut];
}
