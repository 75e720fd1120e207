import { block } from '#libs/contracts/door.ts';
import { customerIdsOf, type Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { writtenKey } from './hearing/names.ts';
import { showPass } from './rules/pass.ts';
import { hashName, showEntry, type Visit } from './rules/visit.ts';
import { appointmentIdsOf, blankAppointmentsOf, findTheirPasses } from './sql/appointments.ts';
import { allBlocks, type BlockRow } from './sql/blocks.ts';
import { deletePasses, findHolders, findPasses } from './sql/passes.ts';
import { anonymiseVisits, findOfPerson } from './sql/visits.ts';

function visitsOf({ sql, site }: Context, person: Person): Promise<Visit[]> {
  const { call_ids, visitor_name } = person;
  return findOfPerson(sql, site.id, call_ids, visitor_name && hashName(visitor_name), customerIdsOf(person));
}

export async function findCallIds(context: Context, person: Person): Promise<{ call_ids: string[] }> {
  return { call_ids: (await visitsOf(context, person)).map(({ call_id }) => call_id) };
}

/** Only the same spelling counts here: a name that merely sounds alike is someone else's record. */
async function listingsOf({ sql, site }: Context, person: Person): Promise<{ passIds: string[]; blocks: BlockRow[] }> {
  const { visitor_name } = person;
  if (!visitor_name) {
    const passes = await findTheirPasses(sql, site.id, await appointmentIdsOf(sql, site.id, customerIdsOf(person)));
    return { passIds: passes.map(({ id }) => id), blocks: [] };
  }
  const key = writtenKey(visitor_name);
  const [holders, blocks] = await Promise.all([findHolders(sql, site.id), allBlocks(sql, site.id)]);
  return {
    passIds: holders.filter(({ holder }) => writtenKey(holder) === key).map(({ id }) => id),
    blocks: blocks.filter(({ name }) => writtenKey(name) === key),
  };
}

/** The block list is left to the owner, or asking to be erased would be a way off it. */
export async function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  const site = context.site.id;
  const [visits, { passIds }] = await Promise.all([visitsOf(context, person), listingsOf(context, person)]);
  const call_ids = [...new Set([...person.call_ids, ...visits.map(({ call_id }) => call_id)])];
  return context.transaction(async ({ sql }) => {
    await sql.lock(`door/${site}`);
    await eraseWork(sql, site, { ...person, call_ids });
    await blankAppointmentsOf(sql, site, customerIdsOf(person), passIds);
    return { visits: await anonymiseVisits(sql, site, call_ids), passes: await deletePasses(sql, site, passIds) };
  });
}

/** An export is handed to the person, so it holds no word or PIN. */
export async function exportPerson(context: Context, person: Person): Promise<Record<string, unknown[]>> {
  const { sql, site, now } = context;
  const [visits, { passIds, blocks }] = await Promise.all([visitsOf(context, person), listingsOf(context, person)]);
  const passes = (await findPasses(sql, site.id, passIds)).map((pass) => showPass(pass, site, now));
  return {
    visits: visits.map(showEntry),
    passes: passes.map((pass) => (pass.kind === 'name' ? pass : { ...pass, value: null })),
    blocks: blocks.map((row) => block.parse(row)),
  };
}
