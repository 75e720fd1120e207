import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { callId } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import { askVapi } from '#libs/vapi/api.ts';
import { listAll } from '#libs/vapi/lists.ts';
import { lenient, readCall, someText } from '#libs/vapi/messages.ts';
import { withoutFailing } from './lookups.ts';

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
