// Calls and numbers in Vapi's REST API.

import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { AssistantPlan } from '#libs/contracts/answer.ts';
import type { Call, Report } from '#libs/contracts/call.ts';
import { callId, LINES, type Line } from '#libs/contracts/fields.ts';
import { askVapi, VapiError } from './api.ts';
import { outboundAssistant } from './assistant.ts';
import { type Asker, listAll, listPages } from './lists.ts';
import { lenient, readCall, readChatTurn, someText } from './messages.ts';
import { readReport } from './report.ts';

const phoneNumber = z.object({ id: z.string(), number: someText, provider: someText });
export type VapiNumber = z.infer<typeof phoneNumber>;

export async function listNumbers(asker: Asker): Promise<VapiNumber[]> {
  return z.array(phoneNumber).parse(await listAll(asker, '/phone-number'));
}

const savedAssistant = z.object({
  id: z.string(),
  metadata: lenient(z.object({ foyer_site: someText, foyer_line: someText })),
});

/** All the numbers and saved assistants that a key can see. */
export interface Account {
  numbers: VapiNumber[];
  assistants: z.infer<typeof savedAssistant>[];
}

export async function readAccount(asker: Asker): Promise<Account> {
  const [numbers, assistants] = await Promise.all([listNumbers(asker), listAll(asker, '/assistant')]);
  return { numbers, assistants: z.array(savedAssistant).parse(assistants) };
}

/** One filter of Vapi's call list, whose calls all belong to one line of one site. */
export interface CallSource {
  line: Line;
  query: Record<string, string>;
  number?: string;
}

export function sourcesOf(site: Site, { numbers, assistants }: Account): CallSource[] {
  return LINES.flatMap((line) => [
    ...numbers
      .filter(({ number }) => number && site[line]?.numbers.includes(number))
      .map(({ id, number }) => ({ line, number, query: { phoneNumberId: id } })),
    ...assistants
      .filter(({ metadata }) => site[line] && metadata?.foyer_site === site.id && metadata.foyer_line === line)
      .map(({ id }) => ({ line, query: { assistantId: id } })),
  ]);
}

/** Its times are epoch milliseconds. */
interface ListedCall {
  id: string;
  createdAt: number;
  /** Missing while it goes on. */
  endedAt?: number;
  /** What its report would have said, or nothing if it cannot be read. */
  report(): Report | undefined;
}

// A listed call carries its whole transcript.
const CALLS_A_PAGE = 100;

/** A source's calls since a time, newest first. */
export async function* listCalls(asker: Asker, source: CallSource, since: Date): AsyncGenerator<ListedCall[]> {
  const query = { ...source.query, createdAtGe: since.toISOString() };
  for await (const page of listPages(asker, '/call', query, CALLS_A_PAGE)) {
    yield page.map((listed) => {
      const { id, status, createdAt, startedAt, endedAt, updatedAt } = listed;
      return {
        id,
        createdAt: Date.parse(createdAt ?? ''),
        endedAt: status === 'ended' ? Date.parse(String(endedAt ?? updatedAt ?? createdAt)) || 0 : undefined,
        report() {
          const call = readCall({ call: listed, phoneNumber: { number: source.number } });
          // A call that never connected has no start, and its place in time still matters to lists and tombstones.
          return call && readReport({ ...listed, startedAt: startedAt ?? createdAt }, call, source.line);
        },
      };
    });
  }
}

/** Vapi refused a list because the plan does not keep calls for that long. */
export function isPastRetention(error: unknown): boolean {
  return error instanceof VapiError && error.status === 400 && /retention/i.test(error.message);
}

/** A call as Vapi knows it. */
export async function fetchCall({ site, signal }: Asker, id: string): Promise<Call | undefined> {
  return site.vapi.api_key && readCall({ call: await askVapi(site, { path: `/call/${id}`, signal }) });
}

/** The turn that a chat continues, if it continues one and Vapi can say. */
export async function previousChat({ site, signal }: Asker, id: string): Promise<string | undefined> {
  if (!site.vapi.api_key) return undefined;
  const chat = await askVapi(site, { path: `/chat/${id}`, signal }).catch((error) =>
    error instanceof VapiError && error.status === 404 ? undefined : Promise.reject(error),
  );
  return readChatTurn({ chat })?.previous_id;
}

/** Starts an outbound call, and gives its id. */
export async function placeCall(
  { site, signal }: Asker,
  { from, to, plan }: { from: VapiNumber; to: { phone: string; extension: string | null }; plan: AssistantPlan },
): Promise<string> {
  const customer = { number: to.phone, extension: to.extension ?? undefined };
  const body = { phoneNumberId: from.id, customer, assistant: outboundAssistant(site, plan) };
  return z.object({ id: callId }).parse(await askVapi(site, { method: 'POST', path: '/call', body, signal })).id;
}
