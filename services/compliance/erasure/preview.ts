import { nightlyFolder } from '#libs/backups/nightly-folder.ts';
import { NIGHTLY_BACKUPS } from '#libs/config/operating.ts';
import { previewErasure as previewAppointments } from '#libs/contracts/calendar.ts';
import type { ErasurePreview } from '#libs/contracts/compliance.ts';
import { previewErasure as previewCalls } from '#libs/contracts/crm.ts';
import { exportPerson as exportOutreach } from '#libs/contracts/outreach.ts';
import { type Doubtful, doubtful, type Findings, type Sought } from '#libs/contracts/person.ts';
import type { Context } from '#libs/service/context.ts';
import { gatherCalls, identify, type Someone } from '../people.ts';
import { lastLeft } from '../sql/erasures.ts';
import { totalOf } from './steps.ts';

/** What no erasure reaches. */
export function whatStays({ site, installation }: Context): string[] {
  return [
    'The consent log keeps their number, and what they were told and agreed to.',
    nightlyFolder(installation)
      ? `Nightly backups keep them for ${NIGHTLY_BACKUPS.kept} more days, and a backup that you made yourself until you delete it. Restoring one erases them again.`
      : 'Your backups keep them until those are deleted.',
    'What was already sent to others stays with them, such as texts, emails and webhooks.',
    ...(site.vapi.api_key ? [] : ['Vapi keeps its copies of their calls, because this site has no vapi.api_key.']),
  ];
}

/** Numbers that they spoke or once had, and that have texts or an agreement to texts which nothing ties to them. */
async function doubtfulNumbers(context: Context, { person, clues }: Sought): Promise<Findings['maybe']> {
  const heldOn = async (phones: string[]): Promise<number> =>
    Object.values(await context.ask(exportOutreach, { ...person, phones })).flat().length;
  const numbers = clues.numbers.filter(({ link }) => link === 'spoken_number' || link === 'former_number');
  if (numbers.length === 0) return [];
  const [theirs = 0, ...withEach] = await Promise.all([heldOn([]), ...numbers.map(({ phone }) => heldOn([phone]))]);
  return numbers
    .filter((_, at) => (withEach[at] ?? 0) > theirs)
    .map(({ phone, link }) => {
      const about = `The texts and text consent of ${phone}, and its calls that are no customer's`;
      return { kind: 'number', id: phone, link, at: null, about };
    });
}

export async function findRecords(context: Context, { clues, person: named }: Sought): Promise<Findings> {
  const sought = { clues, person: await gatherCalls(context, named, clues.name) };
  if (named.visitor_name) return { goes: { calls: sought.person.call_ids.length }, cancelled: [], maybe: [] };
  const [numbers, ...parts] = await Promise.all([
    doubtfulNumbers(context, sought),
    context.ask(previewCalls, sought),
    context.ask(previewAppointments, sought),
  ]);
  return {
    goes: totalOf([{ customers: named.customer_id ? 1 : 0 }, ...parts.map(({ goes }) => goes)]),
    cancelled: parts.flatMap(({ cancelled }) => cancelled),
    maybe: [...parts.flatMap(({ maybe }) => maybe), ...numbers],
  };
}

/** The record of an erasure holds no name or number. */
export function asLeft({ kind, id, link, at, parts }: Doubtful): Doubtful {
  return { kind, id: kind === 'number' ? `…${id.slice(-4)}` : id, link, at, parts };
}

export async function leftOf({ sql, site }: Context, customerId: string): Promise<Doubtful[]> {
  return doubtful.array().parse((await lastLeft(sql, site.id, customerId)) ?? []);
}

export async function preview(context: Context, someone: Someone): Promise<ErasurePreview> {
  const { person, clues, erased } = await identify(context, someone);
  const heading = { name: clues.name ?? null, stays: whatStays(context) };
  if (!erased || !person.customer_id) return { ...heading, ...(await findRecords(context, { person, clues })) };
  const left = (await leftOf(context, person.customer_id)).filter(({ kind }) => kind !== 'number');
  const maybe = left.map((each) => ({ ...each, about: each.kind === 'call' ? 'A call' : 'An appointment' }));
  return { ...heading, goes: {}, cancelled: [], maybe };
}
