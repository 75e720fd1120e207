import { z } from 'zod';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { duration, haveOwnNames, weeklyHours } from '../fields.ts';

const name = z.string().trim().min(1).max(100);
const id = name.optional().describe('What its bookings are kept under, so that it can be renamed.');

/** The id of a service or crew that is given none. */
export function defaultId(name: string): string {
  return name.toLowerCase();
}

const length = duration.refine((minutes) => minutes >= 5 && minutes <= DAY_MINUTES, 'Write a length from 5m to 24h.');

const service = z
  .strictObject({
    id,
    name: name.describe('As the assistant says it.'),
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
  })
  .transform((given) => ({ ...given, step: given.step ?? given.duration + given.buffer }));
export type BookableService = z.output<typeof service>;

const crew = z.strictObject({
  id,
  name: name.describe('Appointments are stored under this name.'),
  services: z.array(name).min(1).optional().describe('The services that it does. Default: all.'),
  calendar: z.string().trim().min(1).optional().describe('The id of its Google calendar.'),
});
export type Crew = z.output<typeof crew>;

const MAX_CREWS = 200;

const crews = z
  .union(
    [z.number().int().min(1).max(MAX_CREWS), z.array(crew).min(1).max(MAX_CREWS)],
    `Write a number from 1 to ${MAX_CREWS}, or a list such as [{ name: North, services: [Mowing] }].`,
  )
  .transform((given): Crew[] =>
    typeof given === 'number' ? Array.from({ length: given }, (_, at) => ({ name: `Crew ${at + 1}` })) : given,
  )
  .refine(haveOwnNames, 'Give each crew a name of its own.');

/** The booking rules, under `reception`. */
export const bookingKeys = {
  hours: weeklyHours
    .prefault({ 'mon-fri': '09:00-17:00' })
    .describe('When appointments may take place. The phone is answered at all hours.'),
  closed: z
    .array(z.iso.date('Write a date such as 2027-07-05.'))
    .default([])
    .describe('Dates with no appointments, such as holidays.'),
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
    .prefault([{ name: 'Appointment', duration: '1h' }])
    .describe('What callers can book.'),
};

export type BookingRules = z.output<z.ZodObject<typeof bookingKeys>>;

export function doesService(crew: Crew, service: string): boolean {
  return crew.services?.some((name) => name.toLowerCase() === service.toLowerCase()) ?? true;
}

/** Refuses rules that disagree with each other, and so would leave a service without slots. */
export function checkBookingRules({ crews, services, notice, horizon }: BookingRules, context: z.RefinementCtx): void {
  const problem = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  const names = services.map(({ name }) => name);
  for (const [at, crew] of crews.entries()) {
    const unknown = crew.services?.find((given) => !names.some((name) => name.toLowerCase() === given.toLowerCase()));
    if (unknown) problem(['crews', at, 'services'], `"${unknown}" is not a service. Choose from: ${names.join(', ')}.`);
  }
  for (const [at, name] of names.entries()) {
    if (!crews.some((crew) => doesService(crew, name)))
      problem(['services', at], `Add "${name}" to a crew's services.`);
  }
  if (notice >= horizon) problem(['notice'], 'Nothing could be booked. Make the notice shorter than the horizon.');
}
