// What the owner asks a time for, and why they may be refused it.
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import { chooseService, movingWork, newWork, repeating } from '../bookable-services.ts';
import type { Refusal, Work } from '../rules.ts';
import { withFollowing } from '../series.ts';
import type { Appointment } from '../sql/appointments.ts';
import { crewNamed } from './views.ts';

export const REASONS: Record<Refusal, string> = {
  too_soon: "That time has passed, or is sooner than the site's notice allows.",
  too_far: "That time is beyond the site's horizon.",
  closed: 'No slot for this service starts then, as that day is closed.',
  hours: 'No slot for this service starts then, as it would be outside working hours.',
  not_a_slot: 'No slot for this service starts then. Slots start at opening time and then every step.',
  time_off: 'That time is not free: it is blocked as time off.',
  taken: 'That time is not free.',
};

export function granted(outcome: Appointment | Refusal): Appointment {
  if (typeof outcome === 'string') throw new Failure('conflict', REASONS[outcome]);
  return outcome;
}

export interface Asked {
  service?: string;
  crew?: string;
  repeat?: Repeat;
  last_day?: string;
  scope?: 'one' | 'following';
  override?: boolean;
}

/** The work as the owner means it: for the crew that they named, and outside the rules if they say so. */
function asAsked(site: Site, work: Work, { crew: name, override }: Asked): Work {
  const waives = override ? 'time_off' : undefined;
  if (!name) return { ...work, waives };
  const crew = crewNamed(site, name);
  if (!override && !work.crews.includes(crew))
    throw new Failure('invalid', `${crew.name} does not do ${work.service.name}.`);
  return { ...work, waives, crews: [crew] };
}

export function workToBook(site: Site, asked: Asked): Work {
  const rules = receptionOf(site);
  return repeating(asAsked(site, newWork(rules, chooseService(rules, asked.service)), asked), asked.repeat, {
    last_day: asked.last_day ?? null,
  });
}

export async function workToMove(site: Site, sql: Sql, visit: Appointment, asked: Asked): Promise<Work> {
  const work = asAsked(site, movingWork(receptionOf(site), visit), asked);
  if (asked.scope === 'following' && visit.series_id)
    return withFollowing(sql, site.timezone, visit, work, asked.repeat);
  if (asked.repeat && asked.repeat !== visit.repeat)
    throw new Failure('invalid', 'Only a series can be given another repeat, with the scope `following`.');
  return work;
}
