import { isDeepStrictEqual } from 'node:util';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { LINES, type Line } from '#libs/contracts/fields.ts';
import { fetchFailure } from '#libs/http/fetch-failure.ts';
import { askVapi, VapiError, type VapiRequest } from '#libs/vapi/api.ts';
import { listAll } from '#libs/vapi/lists.ts';
import { destinationOf } from '#libs/vapi/transfer.ts';
import { credentialsOf } from '#services/gateway/vapi/credentials.ts';

export type Settings = Record<string, unknown>;
type VapiObject = Settings & { id: string };

/**
 * One request to Vapi, with the settings that it replaces. In a PATCH, a field that is left out stays, and a null clears
 * it. Vapi's OpenAPI document omits the null; docs/testing.md says what that rests on.
 */
export interface Change extends Omit<VapiRequest, 'signal'> {
  site: Site;
  title: string;
  before: Settings;
  after: Settings;
}

const PATIENCE_MS = 20_000;
const ASSISTANT_TITLE = 'saved assistant for web calls and chat';

export function numbersOf(site: Site): string[] {
  return LINES.flatMap((line) => site[line]?.numbers ?? []);
}

export function usesVapi(site: Site): boolean {
  return !!site.vapi.api_key || numbersOf(site).length > 0;
}

function explain(error: unknown): never {
  if (!(error instanceof VapiError)) throw new SetupError(`Vapi cannot be reached (${fetchFailure(error)}).`);
  if (error.status !== 401) throw new SetupError(error.message);
  throw new SetupError("Vapi refuses the key. Use the private key from its dashboard's API Keys.");
}

export async function listAtVapi(site: Site, path: string): Promise<VapiObject[]> {
  if (!site.vapi.api_key) {
    throw new SetupError(
      `${site.id} has no Vapi key. Put VAPI_API_KEY in its .env, and "api_key: \${VAPI_API_KEY}" under "vapi".`,
    );
  }
  return listAll({ site, signal: AbortSignal.timeout(PATIENCE_MS) }, path).catch(explain);
}

export function isToNumber({ path }: Change): boolean {
  return path.startsWith('/phone-number/');
}

/** Makes a change, and gives the id of what it changed. */
export async function apply(change: Change): Promise<string> {
  const { site, title, method, path, body, after } = change;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const saved = (await askVapi(site, { method, path, body, signal }).catch(explain)) as VapiObject;
  // A number that kept its old assistant would never ask Foyer, so the reply must show that each null worked.
  const kept = Object.keys(after).filter((key) => after[key] === null && saved[key]);
  if (isToNumber(change) && kept.length > 0) {
    throw new SetupError(
      `${site.id}: ${title}: Vapi kept ${kept.join(', ')}. Clear it in Vapi's dashboard, and run this again.`,
    );
  }
  return saved.id;
}

/** Vapi adds defaults to what it stores, so a setting is in place when it holds at least what we would send. */
function holds(actual: unknown, wanted: unknown): boolean {
  if (typeof wanted !== 'object' || wanted === null) return isDeepStrictEqual(actual ?? null, wanted ?? null);
  if (typeof actual !== 'object' || actual === null) return false;
  if (Array.isArray(wanted) && wanted.length !== (actual as unknown[]).length) return false;
  return Object.entries(wanted).every(([key, value]) => holds((actual as Settings)[key], value));
}

/** The settings of `wanted` that are not in place, and what stands there now. */
function differences(actual: Settings, wanted: Settings): Pick<Change, 'before' | 'after'> {
  const keys = Object.keys(wanted).filter((key) => !holds(actual[key], wanted[key]));
  const pick = (from: Settings): Settings => Object.fromEntries(keys.map((key) => [key, from[key] ?? null]));
  return { before: pick(actual), after: pick(wanted) };
}

export function patchNumber(site: Site, number: VapiObject, wanted: Settings): Change[] {
  const { before, after } = differences(number, wanted);
  // The number's `provider` is optional here, and Vapi is reported to refuse it.
  const request = { method: 'PATCH' as const, path: `/phone-number/${number.id}`, body: after };
  return Object.keys(after).length > 0 ? [{ site, title: `number ${number.number}`, before, after, ...request }] : [];
}

/** With no assistant of its own, a number asks its server, and rings the fallback when that fails. */
function numberSettings(site: Site, line: Line, url: string): Settings {
  const headers = { Authorization: `Bearer ${credentialsOf(site, line).numberToken}` };
  return {
    assistantId: null,
    squadId: null,
    workflowId: null,
    server: { url: `${url}/vapi/${site.id}/${line}/answer`, headers },
    ...(site.office_phone && { fallbackDestination: destinationOf({ number: site.office_phone }) }),
  };
}

/** What it takes to point the site's numbers, and no others, at Foyer. */
export function numberChanges(site: Site, atVapi: VapiObject[], url: string): Change[] {
  return LINES.flatMap((line) =>
    (site[line]?.numbers ?? []).flatMap((listed) => {
      const number = atVapi.find((each) => each.number === listed);
      if (!number) {
        throw new SetupError(
          `${site.id}: ${line}.numbers: ${listed} is not in this Vapi account. Buy or import it first.`,
        );
      }
      return patchNumber(site, number, numberSettings(site, line, url));
    }),
  );
}

function savedAssistantOf(site: Site, atVapi: VapiObject[]): VapiObject | undefined {
  return atVapi.find(({ metadata }) => (metadata as Settings | undefined)?.foyer_site === site.id);
}

/** What it takes to keep one saved receptionist for web calls and chat. */
export function assistantChanges(site: Site, atVapi: VapiObject[], assistant: Settings): Change[] {
  const saved = savedAssistantOf(site, atVapi);
  const wanted = { ...assistant, metadata: { foyer_site: site.id, foyer_line: 'reception' } };
  const { before, after } = differences(saved ?? {}, wanted);
  const request = saved
    ? { method: 'PATCH' as const, path: `/assistant/${saved.id}`, body: after }
    : { method: 'POST' as const, path: '/assistant', body: wanted };
  return Object.keys(after).length > 0 ? [{ site, title: ASSISTANT_TITLE, before, after, ...request }] : [];
}

export function assistantRemoval(site: Site, atVapi: VapiObject[]): Change[] {
  const saved = savedAssistantOf(site, atVapi);
  if (!saved) return [];
  const request = { method: 'DELETE' as const, path: `/assistant/${saved.id}` };
  return [{ site, title: ASSISTANT_TITLE, before: { name: saved.name }, after: { name: null }, ...request }];
}
