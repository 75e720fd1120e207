import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { WEEKDAYS } from '#libs/time/days.ts';
import type { WeeklyHours } from '#libs/time/hours.ts';
import type { Passage } from './passages.ts';

const UNITS = [
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
] as const;

// These passages match many questions, and the owner's own words usually answer them better.
const BARE_FACTS = 0.3;

function clock(minute: number): string {
  const hour = Math.floor(minute / 60) % 24;
  const minutes = minute % 60 ? `:${String(minute % 60).padStart(2, '0')}` : '';
  return `${hour % 12 || 12}${minutes} ${hour < 12 ? 'am' : 'pm'}`;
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

function date(day: string): string {
  return new Date(day).toLocaleDateString('en-US', { dateStyle: 'full', timeZone: 'UTC' });
}

/** What the site file already says, so that an owner need not say it twice. */
export function sitePassages(site: Site): Passage[] {
  const { hours, closed, services, notice, horizon, service_area: area } = receptionOf(site);
  const closures = closed.length > 0 ? ` Also closed on ${closed.map(date).join('; ')}.` : '';
  const passages: Passage[] = [
    {
      title: 'Opening hours',
      text: `${week(hours)}${closures}`,
      keywords: `${WEEKDAYS.join(' ')} days holidays time`,
      weight: 0.5,
    },
    {
      title: 'Services that can be booked',
      text: services.map(({ name, duration }) => `${name} takes ${length(duration)}.`).join(' '),
      keywords: 'offer provide how long',
      weight: BARE_FACTS,
    },
    {
      title: 'Booking ahead',
      text: `Appointments can be booked up to ${length(horizon)} ahead${notice ? `, with ${length(notice)} of notice` : ''}.`,
      keywords: 'in advance far',
      weight: BARE_FACTS,
    },
  ];
  if (area) {
    const text = 'We serve a limited area. Ask for the town or ZIP code, and check it with verify_address.';
    passages.push({ title: 'Service area', text });
  }
  return passages;
}
