import { z } from 'zod';
import { daysBetween, eachDay } from '#libs/time/days.ts';
import { REPEATS } from '#libs/time/repeats.ts';
import { DAY_MINUTES, type Day } from '#libs/time/zone.ts';
import { duration, haveOwnNames, inEachLanguage, oneOrMore, saidAs, weeklyHours, written } from '../fields.ts';
import { postcode } from './service-area.ts';

const name = z.string().trim().min(1).max(100);
const length = duration.refine((minutes) => minutes >= 5 && minutes <= DAY_MINUTES, 'Write a length from 5m to 24h.');
const id = written((text) => (text && text.length <= 120 ? text : undefined), 'Write a short id, such as north.')
  .optional()
  .describe('What its bookings are kept under, so that it can be renamed. Default: its first name.');

/** The id of a service or a crew that is given none. */
export function defaultId(name: string): string {
  return name.trim();
}

const haveOwnIds = (items: { id: string }[]): boolean => new Set(items.map(({ id }) => id)).size === items.length;

const service = z
  .strictObject({
    id,
    name: name.describe('As the assistant says it.'),
    said_as: saidAs,
    aliases: oneOrMore(z.array(name).max(20)).default([]).describe('What else callers call it.'),
    duration: length.describe('How long the work takes.'),
    buffer: duration
      .refine((minutes) => minutes <= DAY_MINUTES, 'Write at most 24h.')
      .prefault('0m')
      .describe('Time kept free afterwards, as for travel. It may run past closing.'),
    step: length.optional().describe('Slots start at opening time and then this often. Default: duration plus buffer.'),
    needs_address: z.boolean().default(false).describe("Whether the work is done at the customer's address."),
    questions: z
      .array(z.string().trim().min(1).max(300))
      .max(20)
      .default([])
      .describe('What to ask before booking. The answers are stored on the appointment.'),
    price: written((text) => (text && text.length <= 200 ? text : undefined), 'Write a few words, such as from $150.')
      .optional()
      .describe('Said when a caller asks, and shown to the owner.'),
    terms: inEachLanguage(500).optional().describe('Said with the first offer of times on a call.'),
    for: z.enum(['anyone', 'new', 'existing']).default('anyone').describe('Which customers may book it by phone.'),
    notice: duration.optional().describe("Its own least time between booking and start, if above the reception's."),
    hours: weeklyHours.optional().describe("When it may take place, within its crews' hours."),
    repeats: oneOrMore(z.array(z.enum(REPEATS)))
      .default([])
      .describe('How often it may be booked as a standing visit.'),
    arrival_window: length.optional().describe('Callers are promised an arrival within a window of this length.'),
  })
  .transform((given) => ({
    ...given,
    id: given.id ?? defaultId(given.name),
    step: given.step ?? given.duration + given.buffer,
  }));
export type BookableService = z.output<typeof service>;

const crew = z.strictObject({
  id,
  name: name.describe('As the schedule shows it.'),
  by_name: z.boolean().optional().describe('Callers may ask for them, and are told who they get.'),
  services: z
    .array(name)
    .min(1, 'This would leave them with no service. Give them another, or remove them.')
    .optional()
    .describe('The services that it does. Default: all.'),
  hours: weeklyHours.optional().describe("When it works. Default: the reception's hours."),
  time_off: weeklyHours.optional().describe('Time off that comes every week, such as a lunch hour.'),
  zips: oneOrMore(z.array(postcode).min(1)).optional().describe('Its territory. Default: the whole service area.'),
  calendar: z.string().trim().min(1).optional().describe('The id of its Google calendar.'),
});
export type Crew = z.output<typeof crew> & { id: string };

const MAX_CREWS = 200;

const numbered = (count: number): z.output<typeof crew>[] =>
  Array.from({ length: count }, (_, at) => ({ name: `Crew ${at + 1}` }));

const crews = z
  .union(
    [z.number().int().min(1).max(MAX_CREWS), z.array(crew).min(1).max(MAX_CREWS)],
    `Write a number from 1 to ${MAX_CREWS}, or a list such as [{ name: North, services: [Mowing] }].`,
  )
  .transform((given): Crew[] =>
    (typeof given === 'number' ? numbered(given) : given).map((each) => ({
      ...each,
      id: each.id ?? defaultId(each.name),
    })),
  )
  .refine(haveOwnNames, 'Give each crew a name of its own.')
  .refine(haveOwnIds, 'Give each crew an id of its own.');

const LONGEST_CLOSING_DAYS = 366;

function readClosedDays(text: string): Day[] | undefined {
  const ends = text.split(/\s*\.\.\s*/);
  const [first = '', last = first] = ends;
  if (ends.length > 2 || ends.some((day) => !z.iso.date().safeParse(day).success)) return undefined;
  return first <= last && daysBetween(first, last) < LONGEST_CLOSING_DAYS ? eachDay({ first, last }) : undefined;
}

const closedDays = written(
  readClosedDays,
  'Write a date such as 2027-07-05, or a range of up to a year such as 2027-12-24..2027-12-31.',
);

const ceiling = z.number().int().min(1);

/** The booking rules, under `reception`. */
export const bookingKeys = {
  hours: weeklyHours
    .prefault({ 'mon-fri': '09:00-17:00' })
    .describe('When appointments may take place. The phone is answered at all hours.'),
  closed: z
    .array(closedDays)
    .max(1000)
    .transform((ranges) => [...new Set(ranges.flat())])
    .prefault([])
    .describe('Dates with no appointments, such as holidays. A range is written 2027-12-24..2027-12-31.'),
  crews: crews.prefault(1).describe('How many jobs can run at once, or a list of named crews.'),
  notice: duration.prefault('1h').describe('The least time between booking and start.'),
  horizon: duration
    .refine((minutes) => minutes > 0 && minutes <= 731 * DAY_MINUTES, 'Write a length of up to two years, such as 60d.')
    .prefault('60d')
    .describe('How far ahead an appointment may start.'),
  services: z
    .array(service)
    .min(1)
    .refine(haveOwnNames, 'Give each service a name of its own.')
    .refine(haveOwnIds, 'Give each service an id of its own.')
    .prefault([{ name: 'Appointment', duration: '1h' }])
    .describe('What callers can book.'),
  cancellation: z
    .strictObject({
      within: duration.describe('A cancellation this near to the start is late.'),
      terms: inEachLanguage(500).describe('Said before a late cancellation is made.'),
    })
    .optional()
    .describe('What a late cancellation costs.'),
  ceilings: z
    .strictObject({
      bookings_a_call: ceiling.default(5).describe('On one call.'),
      bookings_a_day: ceiling.default(10).describe('For one number, in 24 hours.'),
      unidentified_an_hour: ceiling.default(30).describe('For all callers with no caller id, in an hour.'),
    })
    .prefault({})
    .describe('The most that callers may book. Past a ceiling they are offered a person.'),
};

export type BookingRules = z.output<z.ZodObject<typeof bookingKeys>>;

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function doesService(crew: Crew, service: string): boolean {
  return crew.services?.some((name) => same(name, service)) ?? true;
}

/** Refuses rules that disagree with each other, and so would leave a service without slots. */
export function checkBookingRules({ crews, services, notice, horizon }: BookingRules, context: z.RefinementCtx): void {
  const problem = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  const tooMuchNotice = 'Nothing could be booked. Make the notice shorter than the horizon.';
  const names = services.map(({ name }) => name);
  for (const [at, crew] of crews.entries()) {
    const unknown = crew.services?.find((given) => !names.some((name) => same(name, given)));
    if (unknown) problem(['crews', at, 'services'], `"${unknown}" is not a service. Choose from: ${names.join(', ')}.`);
  }
  const meanings = new Map(services.map((service) => [service.name.toLowerCase(), service]));
  for (const [at, service] of services.entries()) {
    if (!crews.some((crew) => doesService(crew, service.name)))
      problem(['services', at], `Add "${service.name}" to a crew's services.`);
    if ((service.notice ?? 0) >= horizon) problem(['services', at, 'notice'], tooMuchNotice);
    for (const alias of service.aliases) {
      const meant = meanings.get(alias.toLowerCase()) ?? service;
      if (meant !== service) problem(['services', at, 'aliases'], `"${alias}" already means ${meant.name}.`);
      meanings.set(alias.toLowerCase(), meant);
    }
  }
  if (notice >= horizon) problem(['notice'], tooMuchNotice);
}
