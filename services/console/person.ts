import { customerIdsOf, type Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { selectActionsOn } from './sql/actions.ts';
import { unlinkCalls } from './sql/alerts.ts';

/** The log of actions stays: it holds ids alone, and is the record of who erased whom. */
export async function erasePerson({ sql, site }: Context, person: Person): Promise<Record<string, number>> {
  await eraseWork(sql, site.id, person);
  return { alerts: await unlinkCalls(sql, site.id, person.call_ids) };
}

export async function exportPerson({ sql, site }: Context, person: Person): Promise<Record<string, unknown[]>> {
  return { activity: await selectActionsOn(sql, site.id, [...customerIdsOf(person), ...person.call_ids]) };
}
