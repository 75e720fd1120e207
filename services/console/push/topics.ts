import { weeklyHours } from '#libs/config/fields.ts';
import { teamsWithNoChannel } from '#libs/config/roles.ts';
import type { Site } from '#libs/config/site.ts';
import type { Role } from '#libs/contracts/console.ts';
import { setApprovers } from '#libs/contracts/door.ts';
import { TOPICS, type Topic } from '#libs/contracts/events/shared.ts';
import type { Context } from '#libs/service/context.ts';
import { isWithinHours } from '#libs/time/hours.ts';
import { type Listener, listenersAt } from '../sql/push.ts';

export function topicsOffered({ reception, door, owner_notices }: Site, role: Role): Topic[] {
  const isOffered: Record<Topic, unknown> = {
    inbox: reception,
    bookings: reception,
    calls: reception,
    summary: owner_notices?.summary_at !== undefined,
    warnings: true,
    // Only an owner can let a visitor in.
    door: door && role === 'owner',
  };
  return TOPICS.filter((topic) => isOffered[topic]);
}

function topicsOf(site: Site, { topics, role }: Listener): Topic[] {
  return topicsOffered(site, role).filter((topic) => topics.includes(topic));
}

export async function listenersOf({ sql, site }: Context, topic: Topic): Promise<Listener[]> {
  return (await listenersAt(sql, site.id)).filter((listener) => topicsOf(site, listener).includes(topic));
}

export function isAtTheDoor({ site, now }: Context, { door_hours }: Listener): boolean {
  return !door_hours || isWithinHours(weeklyHours.parse(door_hours), now, site.timezone);
}

export async function pushedTopics({ sql, site }: Context): Promise<{ topics: Topic[] }> {
  return { topics: [...new Set((await listenersAt(sql, site.id)).flatMap((listener) => topicsOf(site, listener)))] };
}

/** The door may send no request to the console, so it is told beforehand at which hours a phone can be rung. */
export async function shareApprovers(context: Context): Promise<void> {
  await context.ask(setApprovers, { hours: (await listenersOf(context, 'door')).map(({ door_hours }) => door_hours) });
}

export async function reach(context: Context): Promise<{ unreached_teams: string[] }> {
  const { site } = context;
  if (!site.reception || (await listenersOf(context, 'inbox')).length > 0) return { unreached_teams: [] };
  return { unreached_teams: teamsWithNoChannel(site) };
}
