import { customerIdsOf, type Findings, type Person, type Sought } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import { nameFit } from '#libs/names/match.ts';
import type { Context } from '#libs/service/context.ts';
import { whoseCallId } from '#libs/service/people.ts';
import { callbacksOfCalls } from './sql/callbacks.ts';
import { findWholeCalls } from './sql/calls.ts';
import { deleteEntries, entriesOfPerson } from './sql/inbox.ts';
import {
  beginErasure,
  callIdsOf,
  deleteCalls,
  disownCalls,
  findMentions,
  namedCallbacksOf,
  unreportedCallsFrom,
} from './sql/person.ts';
import { toolLogOf } from './sql/tool-log.ts';

/** Until a call is reported, only identity knows if another customer made it from the person's phone. */
async function unreportedCallsOf(context: Context, person: Person): Promise<string[]> {
  const theirs: string[] = [];
  for (const id of await unreportedCallsFrom(context.sql, context.site.id, person.phones)) {
    const { customer_id } = await whoseCallId(context, id);
    if ((!customer_id || customer_id === person.customer_id) && !person.unsure_call_ids?.includes(id)) theirs.push(id);
  }
  return theirs;
}

/** A callback in another name may be on their file: format 1 filed callbacks by caller id alone. */
async function callsOfOthers({ sql, site }: Context, person: Person, name: string): Promise<string[]> {
  const callbacks = await namedCallbacksOf(sql, site.id, customerIdsOf(person));
  return callbacks.filter((each) => !['exact', 'alike'].includes(nameFit(each.name, name))).map((each) => each.call_id);
}

export async function findCalls(
  context: Context,
  { name, ...named }: Person & { name?: string },
): Promise<Pick<Person, 'call_ids' | 'unsure_call_ids'>> {
  const { sql, site } = context;
  const others = name ? await callsOfOthers(context, named, name) : [];
  const unsure_call_ids = [...(named.unsure_call_ids ?? []), ...others];
  const person = { ...named, unsure_call_ids };
  const call_ids = [...person.call_ids, ...(await unreportedCallsOf(context, person))];
  return { call_ids: await callIdsOf(sql, site.id, { ...person, call_ids }), unsure_call_ids };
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
    await disownCalls(sql, site, person);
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
