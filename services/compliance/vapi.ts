import { z } from 'zod';
import type { Context } from '#libs/service/context.ts';
import { askVapi, fetchVapi, VapiError } from '#libs/vapi/api.ts';
import { lenient, someText } from '#libs/vapi/messages.ts';

const assistant = z.object({ firstMessage: someText });
const call = z.object({ assistant: lenient(assistant), assistantOverrides: lenient(assistant), assistantId: someText });

/** Gives nothing when Vapi refuses for good, as for a call past its retention. An outage throws. */
async function read({ site, signal }: Context, path: string): Promise<unknown> {
  return askVapi(site, { path, signal }).catch((error) => {
    if (error instanceof VapiError && error.status < 500 && error.status !== 429) return {};
    throw error;
  });
}

export async function firstMessageAtVapi(context: Context, callId: string): Promise<string | undefined> {
  if (!context.site.vapi.api_key) return undefined;
  const found = call.parse(await read(context, `/call/${callId}`));
  const inline = found.assistantOverrides?.firstMessage ?? found.assistant?.firstMessage;
  if (inline || !found.assistantId) return inline;
  return assistant.parse(await read(context, `/assistant/${encodeURIComponent(found.assistantId)}`)).firstMessage;
}

/** Deletes Vapi's copy of a call, with its audio and transcript. False if Vapi had none. */
export async function deleteAtVapi({ site, signal }: Context, callId: string): Promise<boolean> {
  const response = await fetchVapi(site, { method: 'DELETE', path: `/call/${callId}`, signal });
  const body = await response.text();
  if (response.ok) return true;
  // A 400 means gone only for a call past the plan's retention, or for an id that Vapi never issued.
  if (response.status === 404 || (response.status === 400 && /retention|uuid/i.test(body))) return false;
  throw new VapiError(response.status, `Vapi answered ${response.status} when asked to delete a call.`);
}
