import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { discard } from './deletion.ts';
import { linkTo } from './playback.ts';
import { findRecordings } from './sql/recordings.ts';
import type { Stores } from './stores/stores.ts';

export async function erasePerson(stores: Stores, context: Context, person: Person): Promise<{ recordings: number }> {
  await eraseWork(context.sql, context.site.id, person);
  const held = await findRecordings(context.sql, context.site.id, person.call_ids);
  await discard(stores, context, person.call_ids, 'erased');
  return { recordings: held.filter(({ state }) => state === 'archived').length };
}

export async function exportPerson(context: Context, { call_ids }: Person): Promise<Record<string, unknown[]>> {
  const held = await findRecordings(context.sql, context.site.id, call_ids);
  const archived = held.filter((each) => each.state === 'archived');
  return { recordings: archived.map((each) => linkTo(context, each)) };
}
