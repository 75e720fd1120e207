// Which crews a caller's work may go to.
import type { BookingRules, Crew } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { inTerritory } from './area/territory.ts';
import { preferring } from './bookable-services.ts';
import type { Work } from './rules.ts';
import type { Offered } from './slot-ids.ts';
import type { Appointment } from './sql/appointments.ts';
import type { Place } from './sql/call-memory.ts';

export const staffOf = ({ crews }: BookingRules): Crew[] => crews.filter(({ by_name }) => by_name);

/** The work for those whose territory holds the address, or may. It is left with no crews if none goes there. */
export function atAddress(site: Site, work: Work, address: string | null | undefined): Work {
  if (!address) return work;
  const goesThere = ({ zips }: Crew): boolean => !zips || inTerritory(site, zips, address) !== false;
  return { ...work, crews: work.crews.filter(goesThere) };
}

/** The same for an appointment that exists, whose own crew may stay with it wherever it is. */
function keepingCrew(site: Site, work: Work, { address, crew_id }: { address: string | null; crew_id: string }): Work {
  const { crews } = atAddress(site, work, address);
  return crews.length > 0
    ? { ...work, crews: work.crews.filter((crew) => crew.id === crew_id || crews.includes(crew)) }
    : work;
}

/** The crews for a move, which may take the appointment to another place. */
export function movedTo(site: Site, work: Work, visit: Appointment, place: Place | undefined): Work {
  return place ? atAddress(site, work, place.address) : keepingCrew(site, work, visit);
}

export function onlyFor(work: Work, crew: Crew | undefined): Work {
  return crew ? { ...work, crews: work.crews.filter(({ id }) => id === crew.id) } : work;
}

export function asOffered(work: Work, { crew, asked }: Offered): Work {
  if (!crew) return work;
  return asked ? onlyFor(work, crew) : preferring(work, crew.id);
}
