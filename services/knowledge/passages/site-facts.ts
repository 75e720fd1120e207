import type { BookableService } from '#libs/config/sections/booking.ts';
import type { Reception } from '#libs/config/site.ts';
import { WEEKDAYS } from '#libs/time/days.ts';
import type { WeeklyHours } from '#libs/time/hours.ts';
import { addDays, type Day, weekdayOf } from '#libs/time/zone.ts';
import type { Passage } from './passages.ts';

const UNITS = [
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
] as const;

const MOST_CLOSINGS = 12;

const CLOCK = new Intl.DateTimeFormat('en-US', { timeStyle: 'short', timeZone: 'UTC' });

function clock(minute: number): string {
  return CLOCK.format(minute * 60_000)
    .replace(':00', '')
    .replace(/\s/, ' ')
    .toLowerCase();
}

function length(minutes: number): string {
  const [unit, size] = UNITS.find(([, each]) => minutes % each === 0) ?? UNITS[2];
  return `${minutes / size} ${unit}${minutes === size ? '' : 's'}`;
}

function week(hours: WeeklyHours): string {
  const days = hours.map((shifts) => shifts.map(({ start, end }) => `${clock(start)} to ${clock(end)}`).join(' and '));
  const runs = days.flatMap((shifts, first) => {
    if (shifts === days[first - 1]) return [];
    let last = first;
    while (days[last + 1] === shifts) last++;
    return `${WEEKDAYS[first]}${last > first ? ` to ${WEEKDAYS[last]}` : ''}: ${shifts || 'closed'}.`;
  });
  return runs.join(' ');
}

/** The next closed days, with those that follow each other as one range. */
function closings(closed: Day[], today: Day): string[] {
  const coming = new Set(closed.filter((day) => day >= today).sort());
  const dated = (day: Day): string => `${WEEKDAYS[weekdayOf(day)]} ${day}`;
  const firsts = [...coming].filter((day) => !coming.has(addDays(day, -1))).slice(0, MOST_CLOSINGS);
  return firsts.map((first) => {
    let last = first;
    while (coming.has(addDays(last, 1))) last = addDays(last, 1);
    return last === first ? dated(first) : `${dated(first)} to ${dated(last)}`;
  });
}

/** Terms may be given for each language. The model can put any of them into the caller's. */
function inAnyLanguage(terms: BookableService['terms']): string | undefined {
  return typeof terms === 'object' ? Object.values(terms)[0] : terms;
}

function serviceFacts({ name, duration, price, terms, hours }: BookableService): string {
  const facts = [`${name} takes ${length(duration)}.`, price && `Price: ${price}.`, inAnyLanguage(terms)];
  return [...facts, hours && `Its hours are ${week(hours)}`].filter(Boolean).join(' ');
}

/** What the settings already say, so that an owner need not say it twice. */
export function siteFacts(reception: Reception, today: Day): Passage[] {
  const { hours, closed, services, crews, notice, horizon, cancellation } = reception;
  const closures = closings(closed, today).join('; ');
  const staff = crews.filter(({ by_name, hours }) => by_name && hours);
  const facts = {
    'Opening hours': `${week(hours)}${closures && ` Also closed on ${closures}.`}`,
    Services: services.map(serviceFacts).join(' '),
    'Staff hours': staff.map((crew) => `${crew.name}: ${week(crew.hours ?? hours)}`).join(' '),
    'Booking ahead': `Up to ${length(horizon)} ahead${notice ? `, with ${length(notice)} of notice` : ''}.`,
    Cancelling: cancellation ? `Within ${length(cancellation.within)}: ${inAnyLanguage(cancellation.terms)}` : '',
  };
  return Object.entries(facts).flatMap(([title, text]) => (text ? { title, text } : []));
}
