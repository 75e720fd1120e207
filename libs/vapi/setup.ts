// What Foyer keeps in a Vapi account: the settings of a site's numbers, and one saved assistant.

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { AssistantPlan } from '#libs/contracts/answer.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import { askVapi, type VapiRequest } from './api.ts';
import { lineAssistant, serverAt } from './assistant.ts';
import { type Asker, type Listed, listAll } from './lists.ts';
import { destinationOf } from './transfer.ts';

export type Fields = Record<string, unknown>;

/**
 * One request to Vapi, with the fields that it replaces. In a PATCH, a field that is left out stays, and a null clears
 * it. Vapi's OpenAPI document omits the null; docs/testing.md says what that rests on.
 */
export interface Change extends Omit<VapiRequest, 'signal'> {
  /** The phone number that it changes. Without one, it changes the saved assistant. */
  number?: string;
  before: Fields;
  after: Fields;
}

/** Vapi adds defaults to what it stores, so a field is in place when it holds at least what we would send. */
function holds(actual: unknown, wanted: unknown): boolean {
  if (typeof wanted !== 'object' || wanted === null) return isDeepStrictEqual(actual ?? null, wanted ?? null);
  if (typeof actual !== 'object' || actual === null) return false;
  if (Array.isArray(wanted) && wanted.length !== (actual as unknown[]).length) return false;
  return Object.entries(wanted).every(([key, value]) => holds((actual as Fields)[key], value));
}

/** The request that puts in place what is not, if there is anything. */
function patch(path: string, actual: Fields, wanted: Fields): Change[] {
  const keys = Object.keys(wanted).filter((key) => !holds(actual[key], wanted[key]));
  const pick = (from: Fields): Fields => Object.fromEntries(keys.map((key) => [key, from[key] ?? null]));
  const after = pick(wanted);
  return keys.length > 0 ? [{ method: 'PATCH', path, body: after, before: pick(actual), after }] : [];
}

/** With no assistant of its own, a number asks its server, and rings the fallback when that fails. */
function answeredBy({ office_phone }: Site, server: CallServer): Fields {
  // The number's `provider` is optional here, and Vapi is reported to refuse it.
  return {
    assistantId: null,
    squadId: null,
    workflowId: null,
    server: serverAt(server, 'answer'),
    ...(office_phone && { fallbackDestination: destinationOf({ number: office_phone }) }),
  };
}

function patchNumber(listed: Listed, wanted: (path: string) => Fields): Change[] {
  const path = `/phone-number/${listed.id}`;
  return patch(path, listed, wanted(path)).map((change) => ({ ...change, number: String(listed.number) }));
}

/** What it takes to point each number at its server. `missing` has those that the account lacks. */
export async function pointNumbers(
  asker: Asker,
  servers: Map<string, CallServer>,
): Promise<{ changes: Change[]; missing: string[] }> {
  const atVapi = new Map((await listAll(asker, '/phone-number')).map((listed) => [listed.number, listed]));
  const changes = [...servers].flatMap(([number, server]) => {
    const listed = atVapi.get(number);
    return listed ? patchNumber(listed, () => answeredBy(asker.site, server)) : [];
  });
  return { changes, missing: [...servers.keys()].filter((number) => !atVapi.has(number)) };
}

/** What it takes to give numbers their earlier fields back. Those are kept by the `path` of each change. */
export async function restoreNumbers(asker: Asker, originals: Record<string, Fields>): Promise<Change[]> {
  const numbers = await listAll(asker, '/phone-number');
  return numbers.flatMap((listed) => patchNumber(listed, (path) => originals[path] ?? {}));
}

async function findAssistant(asker: Asker): Promise<Listed | undefined> {
  const assistants = await listAll(asker, '/assistant');
  return assistants.find(({ metadata }) => (metadata as Fields | undefined)?.foyer_site === asker.site.id);
}

/** What it takes to keep one saved receptionist for web calls and chat. */
export async function saveAssistant(asker: Asker, assistant: Fields): Promise<Change[]> {
  const saved = await findAssistant(asker);
  const wanted = { ...assistant, metadata: { foyer_site: asker.site.id, foyer_line: 'reception' } };
  if (saved) return patch(`/assistant/${saved.id}`, saved, wanted);
  return [{ method: 'POST', path: '/assistant', body: wanted, before: {}, after: wanted }];
}

export async function removeAssistant(asker: Asker): Promise<Change[]> {
  const saved = await findAssistant(asker);
  if (!saved) return [];
  return [{ method: 'DELETE', path: `/assistant/${saved.id}`, before: { name: saved.name }, after: { name: null } }];
}

/** Makes a change. `kept` names the fields of a number that Vapi did not clear, with which it would never ask Foyer. */
export async function applyChange({ site, signal }: Asker, change: Change): Promise<{ id: string; kept: string[] }> {
  const { method, path, body, number, after } = change;
  const saved = (await askVapi(site, { method, path, body, signal })) as Listed;
  return { id: saved.id, kept: number ? Object.keys(after).filter((key) => after[key] === null && saved[key]) : [] };
}

/** Reads back what `serverAt` gave a saved assistant for its reports. */
const reportServer = z
  .object({ url: z.string().endsWith('/report'), headers: z.object({ Authorization: z.string() }) })
  .transform(({ url, headers }) => ({
    url: url.replace(/\/report$/, ''),
    token: headers.Authorization.replace(/^Bearer /, ''),
  }));

/** Gives the saved assistant, if there is one, a new plan. It keeps the address and the token that it was saved with. */
export async function refreshAssistant(asker: Asker, plan: AssistantPlan): Promise<void> {
  const { site, signal } = asker;
  const saved = await findAssistant(asker);
  if (!saved) return;
  const server = reportServer.safeParse(saved.server).data;
  if (!server) throw new Error('Its server was changed at Vapi. Run "foyer vapi sync".');
  const body = lineAssistant(site, 'reception', plan, server);
  await askVapi(site, { method: 'PATCH', path: `/assistant/${saved.id}`, body, signal });
}
