// Reading and deleting what Vapi keeps of a call or a chat that has ended.

import { z } from 'zod';
import { callId } from '#libs/contracts/fields.ts';
import { askVapi, fetchVapi, VapiError } from './api.ts';
import type { Asker } from './lists.ts';
import { lenient, someText } from './messages.ts';

const assistant = z.object({ firstMessage: someText });
const call = z.object({ assistant: lenient(assistant), assistantOverrides: lenient(assistant), assistantId: someText });

/** Gives nothing when Vapi refuses for good, as for a call past its retention. An outage throws. */
async function read({ site, signal }: Asker, path: string): Promise<unknown> {
  return askVapi(site, { path, signal }).catch((error) => {
    if (error instanceof VapiError && error.status < 500 && error.status !== 429) return {};
    throw error;
  });
}

export async function firstMessageAtVapi(asker: Asker, id: string): Promise<string | undefined> {
  if (!asker.site.vapi.api_key) return undefined;
  const found = call.parse(await read(asker, `/call/${id}`));
  const inline = found.assistantOverrides?.firstMessage ?? found.assistant?.firstMessage;
  if (inline || !found.assistantId) return inline;
  return assistant.parse(await read(asker, `/assistant/${encodeURIComponent(found.assistantId)}`)).firstMessage;
}

async function deleteOne({ site, signal }: Asker, kind: 'call' | 'chat' | 'session', id: string): Promise<boolean> {
  // A call's deletion needs a body. With `ids` in it, it would be a bulk deletion that takes hours.
  const body = kind === 'call' ? {} : undefined;
  const response = await fetchVapi(site, { method: 'DELETE', path: `/${kind}/${id}`, body, signal });
  const reply = await response.text();
  if (response.ok) return true;
  // A 400 means gone only for a call past the plan's retention, or for an id that Vapi never issued.
  if (response.status === 404 || (response.status === 400 && /retention|uuid/i.test(reply))) return false;
  throw new VapiError(response.status, `Vapi answered ${response.status} when asked to delete a ${kind}.`);
}

const chats = z.object({ results: lenient(z.array(z.object({ id: callId, sessionId: someText }))) });

/** Vapi does not say that a session takes its chats with it, so they go first. */
async function deleteSession(asker: Asker, id: string): Promise<boolean> {
  const { results = [] } = chats.parse(await read(asker, `/chat?sessionId=${id}&limit=1000`));
  const own = results.filter(({ sessionId }) => sessionId === id);
  for (const chat of own) await deleteOne(asker, 'chat', chat.id);
  return (await deleteOne(asker, 'session', id)) || own.length > 0;
}

/** Deletes Vapi's copy of a call, chat or session: an id does not show which it is. False if Vapi had none. */
export async function deleteAtVapi(asker: Asker, id: string): Promise<boolean> {
  return (await deleteOne(asker, 'call', id)) || (await deleteOne(asker, 'chat', id)) || deleteSession(asker, id);
}
