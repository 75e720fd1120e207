import { doesService } from '#libs/config/sections/booking.ts';
import { crewOf, serviceOf } from './bookable-services.ts';
import type { Appointment, Breach, Standpoint } from './sql/appointments.ts';
import type { TimeOff } from './sql/time-off.ts';
import { offDuty, type Setting } from './timetable.ts';

export const BREACH_WORDS: Record<Breach, string> = {
  crew_gone: 'Its crew is no longer listed.',
  service_gone: 'Its service is no longer listed.',
  wrong_crew: 'Its crew does not do this service.',
  hours: 'It is outside working hours.',
  closed: 'It falls on a closed day.',
  time_off: 'It falls in time off.',
  taken: 'Its crew has other work then.',
  paused: 'Its series is paused.',
};

export type Placed = Pick<Appointment, 'service_id' | 'service' | 'crew_id' | 'crew' | 'start_time' | 'end_time'>;

export function breachesOf(setting: Setting, timeOff: TimeOff[], row: Placed): Breach[] {
  const [crew, service] = [crewOf(setting.rules, row), serviceOf(setting.rules, row)];
  const isAway = ({ crew_id, start_time, end_time }: TimeOff): boolean =>
    (crew_id ?? row.crew_id) === row.crew_id && start_time < row.end_time && row.start_time < end_time;
  const breaches: (Breach | false | undefined)[] = [
    !crew && 'crew_gone',
    !service && 'service_gone',
    crew && service && !doesService(crew, service.name) && 'wrong_crew',
    crew && offDuty(setting, service, crew, { start: +row.start_time, end: +row.end_time }),
    timeOff.some(isAway) && 'time_off',
  ];
  return breaches.filter((breach): breach is Breach => !!breach);
}

/** What the owner has yet to settle about an appointment that is still to come. */
export function conflictOf(setting: Setting, timeOff: TimeOff[], row: Omit<Standpoint, 'id'>): Breach | undefined {
  if (+row.end_time <= setting.now) return undefined;
  if (row.skipped) return row.skipped === 'paused' || row.accepted.includes(row.skipped) ? undefined : row.skipped;
  if (row.status !== 'booked') return undefined;
  return breachesOf(setting, timeOff, row).find((breach) => !row.accepted.includes(breach));
}
