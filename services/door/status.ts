import { doorOf } from '#libs/config/sites.ts';
import type { DoorStatus } from '#libs/contracts/door.ts';
import type { Context } from '#libs/service/context.ts';
import { countLive, doorNow } from './door-state.ts';
import { revoke } from './passes.ts';
import { setEnabled } from './sql/doors.ts';
import { countOpenPasses } from './sql/passes.ts';
import { todaysWord } from './words.ts';

export async function readStatus(context: Context): Promise<DoorStatus> {
  const { sql, site, now } = context;
  const settings = doorOf(site);
  const word = await todaysWord(context);
  const [door, open] = await Promise.all([doorNow(context, sql), countOpenPasses(sql, site.id, now)]);
  return {
    enabled: door.enabled,
    enabled_in_site_file: settings.enabled,
    switched_by: door.switched_by,
    state: door.state,
    day: word.word_day as string,
    word: word.value,
    live_passes: countLive(context, open),
    misses_last_hour: door.misses_last_hour,
    passes_paused: door.misses_last_hour >= settings.misses_per_hour,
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
