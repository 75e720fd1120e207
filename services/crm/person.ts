import type { Findings, Person, Sought } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { whoseCallId } from '#libs/service/people.ts';
import { callbacksOfCalls } from './sql/callbacks.ts';
import { findWholeCalls } from './sql/calls.ts';
import { deleteEntries, entriesOfPerson } from './sql/inbox.ts';
import { beginErasure, callIdsOf, deleteCalls, findMentions, unreportedCallsFrom } from './sql/person.ts';
import { toolLogOf } from './sql/tool-log.ts';

/** Until a call is reported, only identity knows if another customer made it from the person's phone. */
async function unreportedCallsOf(context: Context, person: Person): Promise<string[]> {
  const theirs: string[] = [];
  for (const id of await unreportedCallsFrom(context.sql, context.site.id, person.phones)) {
    const { customer_id } = await whoseCallId(context, id);
    if (customer_id ? customer_id === person.customer_id : !person.unsure_call_ids?.includes(id)) theirs.push(id);
  }
  return theirs;
}

export async function findCalls(context: Context, person: Person): Promise<{ call_ids: string[] }> {
  const { sql, site } = context;
  const call_ids = [...person.call_ids, ...(await unreportedCallsOf(context, person))];
  return { call_ids: await callIdsOf(sql, site.id, { ...person, call_ids }) };
}

export async function previewErasure({ sql, site }: Context, { person, clues }: Sought): Promise<Findings> {
  const [callbacks, mentions] = await Promise.all([
    callbacksOfCalls(sql, site.id, person.call_ids),
    findMentions(sql, site.id, person, clues),
  ]);
  const maybe = mentions.map(({ call_id, started_at, phones, name }): Findings['maybe'][number] => ({
    kind: 'call',
    id: call_id,
    link: clues.numbers.find(({ phone }) => phones.includes(phone))?.link ?? 'named',
    at: started_at,
    about: name ? `A call with a callback for ${name}` : 'A call',
  }));
  return { goes: { calls: person.call_ids.length, callbacks: callbacks.length }, cancelled: [], maybe };
}

export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    await beginErasure(sql, site);
    const call_ids = await callIdsOf(sql, site, person);
    await eraseWork(sql, site, { ...person, call_ids });
    const inbox = await deleteEntries(sql, site, await entriesOfPerson(sql, site, { ...person, call_ids }));
    return { ...(await deleteCalls(sql, site, call_ids)), inbox };
  });
}

function exported({ call_id, seq: _seq, ...row }: { call_id: string | null; seq?: number }): object {
  return { vapi_call_id: call_id, ...row };
}

export async function exportPerson({ sql, site }: Context, person: Person): Promise<Record<string, unknown[]>> {
  const ids = await callIdsOf(sql, site.id, person);
  return {
    calls: (await findWholeCalls(sql, site.id, ids)).map(exported),
    callbacks: (await callbacksOfCalls(sql, site.id, ids)).map(exported),
    inbox: (await entriesOfPerson(sql, site.id, { ...person, call_ids: ids })).map(exported),
    tool_log: (await toolLogOf(sql, site.id, ids)).map(exported),
  };
}
