// Whoever knows a name that has a pass can open the door, so a viewer is given nothing that a visitor said.
import { ask } from '#libs/bus/requests.ts';
import { type CallDetail, type CallItem, getCall, listCalls } from '#libs/contracts/crm.ts';
import { type Approval, getApproval, getLogEntry, type LogEntry, listDoorLog } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { getRecording } from '#libs/contracts/recording.ts';
import type { Api } from '#libs/contracts/requests.ts';
import type { Page } from '#libs/db/page.ts';
import type { Runtime } from '#libs/service/runtime.ts';

function entryShown(entry: LogEntry): LogEntry {
  return { ...entry, visitor: null, note: null, pass_label: null };
}

function callShown<Call extends CallItem>(call: Call, blanks: Partial<Call> = {}): Call {
  return call.line === 'door' ? { ...call, summary: null, ...blanks } : call;
}

const SHOWN = new Map<Api, (reply: never) => unknown>([
  [getLogEntry, entryShown],
  [listDoorLog, (page: Page<LogEntry>) => ({ ...page, items: page.items.map(entryShown) })],
  [getApproval, (approval: Approval) => ({ ...approval, name: 'A visitor', reason: null })],
  [getCall, (call: CallDetail) => callShown(call, { transcript: null, turns: [], tool_calls: [] })],
  [listCalls, (page: Page<CallItem>) => ({ ...page, items: page.items.map((call) => callShown(call)) })],
]);

/** Serves a viewer's request. */
export async function asViewer(
  { bus, sites }: Runtime,
  api: Api,
  site: string,
  data: Record<string, unknown>,
  serve: (data: Record<string, unknown>) => Promise<unknown>,
): Promise<unknown> {
  if (api === getRecording && sites.require(site).door) {
    const { line } = await ask(bus, getCall, { id: String(data.id) }, { site });
    if (line === 'door') throw new Failure('forbidden', 'Only an owner may play a door call, as it may hold a pass.');
  }
  // A search would spell a name out, a letter at a time.
  const isSearch = api === listCalls && data.q;
  if (isSearch && data.line === 'door') return { items: [], next: null };
  const reply = await serve(isSearch ? { ...data, line: 'reception' } : data);
  return SHOWN.get(api)?.(reply as never) ?? reply;
}
