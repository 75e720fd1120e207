import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { isOnSchedule } from './rules/pass.ts';
import { type DoorState, plainState } from './rules/policy.ts';
import { type DoorRow, readDoor } from './sql/doors.ts';
import { countOpenAfterHours, type OpenPasses } from './sql/passes.ts';

export type DoorNow = DoorRow & { state: DoorState };

export function countLive({ site, now }: Context, open: OpenPasses[]): number {
  return open.reduce((sum, { schedule, count }) => (isOnSchedule(schedule, now, site.timezone) ? sum + count : sum), 0);
}

/** Whether a console is open, or a phone that a waiting visitor rings is within its hours. */
export function canBeAnsweredInConsole({ site, now }: Context, { watched, approver_hours }: DoorRow): boolean {
  return watched || approver_hours.some((hours) => isOnSchedule(hours, now, site.timezone));
}

/** Read afresh for every decision, as it can change in the middle of a call. */
export async function doorNow(context: Context, sql: Sql): Promise<DoorNow> {
  const { site, now } = context;
  const door = await readDoor(sql, site.id, now);
  const state = plainState(site, door.enabled, now);
  const takesPasses = state === 'after_hours' && countLive(context, await countOpenAfterHours(sql, site.id, now)) > 0;
  return { ...door, state: takesPasses ? 'after_hours_passes' : state };
}
