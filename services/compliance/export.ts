import { consent } from '#libs/contracts/compliance.ts';
import type { Clues } from '#libs/contracts/person.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { groupBy } from '#libs/lists/group-by.ts';
import type { Context } from '#libs/service/context.ts';
import { gatherCalls, HOLDERS, identify, type Someone } from './people.ts';
import { consentsOfCalls } from './sql/consents.ts';
import { textConsentsOf } from './sql/text-consents.ts';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

function wordsOf(name = ''): string[] {
  return name.toLowerCase().match(WORD) ?? [];
}

/** Gives a function that hides, in a record of a call, the names of those whom the person rang for. */
function hidingOthers({ name, others = [] }: Clues): (record: unknown) => unknown {
  const own = wordsOf(name);
  const byCall = groupBy(others, ({ call_id }) => call_id);
  return (record) => {
    const { vapi_call_id, call_id } = record as Record<string, string | undefined>;
    const named = byCall.get(vapi_call_id ?? call_id ?? '');
    if (!named) return record;
    const theirs = named
      .flatMap((other) => wordsOf(other.name))
      .filter((word) => word.length > 1 && !own.includes(word));
    const hide = (word: string): string => (theirs.includes(word.toLowerCase()) ? '[hidden]' : word);
    return JSON.parse(JSON.stringify(record), (_key, value) =>
      typeof value === 'string' ? value.replace(WORD, hide) : value,
    );
  };
}

/** Every service must answer: a part of what we hold must not pass for the whole. */
export async function exportPerson(context: Context, someone: Someone): Promise<RawReply> {
  const { sql, site, now } = context;
  const { person: named, clues } = await identify(context, someone);
  const person = await gatherCalls(context, named, clues.name);
  const parts = await Promise.all(HOLDERS.map((holder) => context.ask(holder.export, person)));
  parts.push({
    consents: consent.array().parse(await consentsOfCalls(sql, site.id, person.call_ids)),
    text_consent_log: await textConsentsOf(sql, site.id, person.phones),
  });
  const records: Record<string, unknown[]> = {};
  const shown = hidingOthers(clues);
  for (const [kind, list] of parts.flatMap(Object.entries))
    records[kind] = (records[kind] ?? []).concat(list.map(shown));

  const file = JSON.stringify({ business: site.name, exported_at: now, ...records }, null, 2);
  const headers = {
    'content-type': 'application/json; charset=utf-8',
    'content-disposition': 'attachment; filename="export.json"',
    'cache-control': 'no-store',
  };
  return { headers, bytes: context.offerBytes([file]) };
}
