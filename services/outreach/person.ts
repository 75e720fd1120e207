import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { deletePerson, selectPerson } from './sql/person.ts';

export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  return context.transaction(async ({ sql }) => {
    await eraseWork(sql, context.site.id, person);
    return deletePerson(sql, context.site.id, person);
  });
}

export function exportPerson({ sql, site }: Context, person: Person): Promise<Record<string, unknown[]>> {
  return selectPerson(sql, site.id, person);
}
