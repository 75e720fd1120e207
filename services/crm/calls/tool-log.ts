import type { ReportedToolCall } from '#libs/contracts/call.ts';
import { type ToolUse, toolFeed } from '#libs/contracts/crm.ts';
import type { toolAnswered } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { storable } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { addToToolLog, type LoggedTool } from '../sql/tool-log.ts';
import { batched } from './batched.ts';

// Every tool call adds an entry and nobody waits for it, so a longer wait for fewer commits is all gain.
const BATCH_WINDOW_MS = 50;
const LONGEST_ID = 500;

/** Gives a function that logs a fact's tool calls. Entries that arrive together, from any site, share one insert. */
export function toolLogWriter(
  service: Service,
): (context: Context, fact: FactOf<typeof toolAnswered>) => Promise<unknown> {
  const write = batched<LoggedTool>(BATCH_WINDOW_MS, (entries) =>
    addToToolLog(service.database.until(Date.now() + toolFeed.timeoutMs), entries),
  );
  return (_context, { site, id, at, data: { others = [], ...first } }) =>
    Promise.all(
      [{ ...first, call_id: id, at }, ...others].map(({ call_id, tool_call_id, tool, status, ms, at }) =>
        write({ site, call_id, tool_call_id: storable(tool_call_id.slice(0, LONGEST_ID)), tool, status, ms, at }),
      ),
    );
}

/** The report knows what the model sent and when; the log knows what the server decided and how long it took. */
export function joinToolUses(reported: ReportedToolCall[], logged: LoggedTool[]): ToolUse[] {
  const unmatched = new Set(logged);
  const take = (fits: (entry: LoggedTool) => boolean): LoggedTool | undefined => {
    const entry = [...unmatched].find(fits);
    if (entry) unmatched.delete(entry);
    return entry;
  };
  const byId = reported.map(({ id, name }) => take((entry) => entry.tool_call_id === id && entry.tool === name));
  const uses = reported.map((use, at) => {
    // Over MCP the server never learns Vapi's ids, so only the order tells the calls of one tool apart.
    const entry = byId[at] ?? take(({ tool }) => tool === use.name);
    return { ...use, result: use.result ?? null, status: entry?.status ?? null, ms: entry?.ms ?? null };
  });
  const unreported = [...unmatched].map(({ tool_call_id: id, tool: name, status, ms }) => ({
    id,
    name,
    status,
    ms,
    arguments: null,
    result: null,
    seconds: null,
  }));
  return [...uses, ...unreported];
}
