import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { callId } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import { askVapi } from '#libs/vapi/api.ts';
import { lenient, readCall, someText } from '#libs/vapi/messages.ts';
import { withoutFailing } from './lookups.ts';

const listed = z.looseObject({ id: z.string(), createdAt: someText });
export type Listed = z.infer<typeof listed>;

const LARGEST_PAGE = 1000;

/**
 * Every page of one of Vapi's lists. They run newest first and have no cursor, so each page ends at a time:
 * all that share that time are asked for together, and the next page begins before it.
 */
export async function* listPages(
  { site, signal }: Pick<Context, 'site' | 'signal'>,
  path: string,
  query: Record<string, string> = {},
  size = LARGEST_PAGE,
): AsyncGenerator<Listed[]> {
  const get = async (range: Record<string, string>, limit: number): Promise<Listed[]> => {
    const search = new URLSearchParams({ ...query, ...range, limit: String(limit) });
    return z.array(listed).parse(await askVapi(site, { path: `${path}?${search}`, signal }));
  };
  let page = await get({}, size);
  for (;;) {
    const last = page.length === size ? page.at(-1)?.createdAt : undefined;
    if (!last) return yield page;
    yield page.filter(({ createdAt }) => createdAt !== last);
    yield await get({ createdAtGe: last, createdAtLe: last }, LARGEST_PAGE);
    page = await get({ createdAtLt: last }, size);
  }
}

async function listAll(context: Context, path: string): Promise<Listed[]> {
  const all: Listed[] = [];
  for await (const page of listPages(context, path)) all.push(...page);
  return all;
}

const phoneNumber = z.object({ id: z.string(), number: someText });
export type VapiNumber = z.infer<typeof phoneNumber>;

export async function listNumbers(context: Context): Promise<VapiNumber[]> {
  return z.array(phoneNumber).parse(await listAll(context, '/phone-number'));
}

const assistant = z.object({
  id: z.string(),
  metadata: lenient(z.object({ foyer_site: someText, foyer_line: someText })),
});
export type VapiAssistant = z.infer<typeof assistant>;

export async function listAssistants(context: Context): Promise<VapiAssistant[]> {
  return z.array(assistant).parse(await listAll(context, '/assistant'));
}

/** A live call as Vapi knows it, or nothing if Vapi cannot say in time. */
export async function fetchCall(context: Context, id: string, withinMs: number): Promise<Call | undefined> {
  if (!context.site.vapi.api_key) return undefined;
  const request = { path: `/call/${id}`, signal: AbortSignal.timeout(withinMs) };
  return withoutFailing(
    context,
    askVapi(context.site, request).then((call) => readCall({ call })),
  );
}

/** Starts an outbound call, and gives its id. */
export async function placeCall(site: Site, body: object, signal: AbortSignal): Promise<string> {
  return z.object({ id: callId }).parse(await askVapi(site, { method: 'POST', path: '/call', body, signal })).id;
}
