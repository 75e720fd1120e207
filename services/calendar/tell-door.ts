import { noteAppointments } from '#libs/contracts/door.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { bookedDuring } from './sql/for-door.ts';

const MOST_A_REQUEST = 500;

/** The door hears of changes as facts, but not of what was booked before the site had a door, or by an older release. */
export async function tellDoor(context: Context): Promise<void> {
  const { sql, site, now } = context;
  const coming = await bookedDuring(sql, site.id, now, new Date(+now + 2 * DAY_MS));
  while (coming.length > 0) await context.ask(noteAppointments, { appointments: coming.splice(0, MOST_A_REQUEST) });
}
