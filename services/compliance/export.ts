import { consent } from '#libs/contracts/compliance.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import type { Context } from '#libs/service/context.ts';
import { gatherCalls, HOLDERS, identify, type Someone } from './people.ts';
import { consentsOfCalls } from './sql/consents.ts';
import { textConsentsOf } from './sql/text-consents.ts';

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
  for (const [kind, list] of parts.flatMap(Object.entries)) records[kind] = (records[kind] ?? []).concat(list);

  const file = JSON.stringify({ business: site.name, exported_at: now, ...records }, null, 2);
  const headers = {
    'content-type': 'application/json; charset=utf-8',
    'content-disposition': 'attachment; filename="export.json"',
    'cache-control': 'no-store',
  };
  return { headers, bytes: context.offerBytes([file]) };
}
