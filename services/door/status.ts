import { doorOf } from '#libs/config/sites.ts';
import type { DoorStatus } from '#libs/contracts/door.ts';
import type { Context } from '#libs/service/context.ts';
import { writtenHours } from '#libs/time/written-hours.ts';
import { countLive, doorNow } from './door-state.ts';
import { revoke } from './passes.ts';
import { lockedOut } from './rules/policy.ts';
import { setEnabled } from './sql/doors.ts';
import { countOpenPasses } from './sql/passes.ts';
import { forgetMisses } from './sql/visits.ts';
import { todaysWord } from './words.ts';

export async function readStatus(context: Context): Promise<DoorStatus> {
  const { sql, site, now } = context;
  const settings = doorOf(site);
  const word = await todaysWord(context);
  const [door, open] = await Promise.all([doorNow(context, sql), countOpenPasses(sql, site.id, now)]);
  const locked_out = lockedOut(site, door.missed);
  return {
    enabled: door.enabled,
    enabled_in_site_file: settings.enabled,
    switched_by: door.switched_by,
    state: door.state,
    hours: settings.hours ? writtenHours(settings.hours) : null,
    day: word.word_day as string,
    word: word.value,
    live_passes: countLive(context, open),
    misses_last_hour: door.missed.length,
    locked_out,
    passes_paused: locked_out.length > 0,
  };
}

export async function turnDoor(
  context: Context,
  { enabled, by }: { enabled: boolean; by?: string },
): Promise<DoorStatus> {
  doorOf(context.site);
  await context.transaction(({ sql }) => setEnabled(sql, context.site.id, enabled, context.actor ?? by));
  return readStatus(context);
}

export async function drawNewWord(context: Context, { by }: { by?: string }): Promise<DoorStatus> {
  await revoke(context, (await todaysWord(context)).id, by);
  return readStatus(context);
}

export async function liftLockout(context: Context): Promise<DoorStatus> {
  const site = context.site.id;
  await context.transaction(async ({ sql }) => {
    await sql.lock(`door/${site}`);
    await forgetMisses(sql, site);
  });
  return readStatus(context);
}
