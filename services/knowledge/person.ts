import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { askingsOnCalls, deleteAskings } from './sql/askings.ts';
import { forgetUnasked, raiseAnswersVersion } from './sql/questions.ts';

export function erasePerson(context: Context, person: Person): Promise<{ questions: number }> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    await eraseWork(sql, site, person);
    const ids = await deleteAskings(sql, site, person.call_ids);
    if (ids.length > 0) {
      await forgetUnasked(sql, site, ids);
      await raiseAnswersVersion(sql, site);
    }
    return { questions: ids.length };
  });
}

export async function exportPerson({ sql, site }: Context, { call_ids }: Person): Promise<Record<string, unknown[]>> {
  return { questions: await askingsOnCalls(sql, site.id, call_ids) };
}
