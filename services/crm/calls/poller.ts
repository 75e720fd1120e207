import { LRUCache } from 'lru-cache';
import type { Site } from '#libs/config/site.ts';
import { callEnded } from '#libs/contracts/events/shared.ts';
import { LINES, type Line } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import type { Poller } from '#libs/service/service.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { VapiError } from '#libs/vapi/api.ts';
import { type Listed, listPages } from '#libs/vapi/lists.ts';
import { readCall } from '#libs/vapi/messages.ts';
import { readReport } from '#libs/vapi/report.ts';
import { storedCallIds } from '../sql/calls.ts';
import { findPollCursor, savePollCursor } from '../sql/poll-cursors.ts';
import { listAssistants, listNumbers, type VapiAssistant, type VapiNumber } from '../vapi.ts';

export const MISSED_REPORTS: Poller = {
  name: 'vapi-poller',
  everyMs: 5 * MINUTE_MS,
  timeoutMs: 4 * MINUTE_MS,
  when: (site) => !!site.vapi.api_key,
};

// The real report has more than the list does, and Vapi works out its summary after the call ends.
const GRACE_MS = 5 * MINUTE_MS;
// Vapi ends every call within twelve hours, so one that is older and not ended never will be.
const LONGEST_CALL_MS = 13 * HOUR_MS;
const FIRST_LOOK_BACK_MS = DAY_MS;
// Plans differ in how long they keep calls. When Vapi refuses a window, the next shorter of these is tried.
const RETENTIONS_MS = [30, 14, 7, 1].map((days) => days * DAY_MS - 10 * MINUTE_MS);
// A listed call carries its whole transcript.
const PAGE_SIZE = 100;

interface Directory {
  numbers: VapiNumber[];
  assistants: VapiAssistant[];
}

/** One filter of Vapi's call list, whose calls all belong to one line of one site. */
interface Source {
  line: Line;
  query: Record<string, string>;
  number?: string;
}

function sourcesOf(site: Site, { numbers, assistants }: Directory): Source[] {
  return LINES.flatMap((line) => [
    ...numbers
      .filter(({ number }) => number && site[line]?.numbers.includes(number))
      .map(({ id, number }) => ({ line, number, query: { phoneNumberId: id } })),
    ...assistants
      .filter(({ metadata }) => site[line] && metadata?.foyer_site === site.id && metadata.foyer_line === line)
      .map(({ id }) => ({ line, query: { assistantId: id } })),
  ]);
}

/** The call has ended, and its real report has had time to come. */
function hadItsGrace({ status, endedAt, updatedAt, createdAt }: Listed, now: number): boolean {
  const isRecent = Date.parse(String(endedAt ?? updatedAt ?? createdAt)) > now - GRACE_MS;
  return status === 'ended' && !isRecent;
}

/** Feeds in a source's unreported calls since `from`. Gives the time before which none is left to wait for. */
async function sweep(context: Context, source: Source, from: number, fed: Set<string>): Promise<number> {
  const now = context.now.getTime();
  let settledUntil = now - GRACE_MS;
  const query = { ...source.query, createdAtGe: new Date(from).toISOString() };
  for await (const page of listPages(context, '/call', query, PAGE_SIZE)) {
    const ids = page.map(({ id }) => id);
    const stored = await storedCallIds(context.sql, context.site.id, ids);
    for (const listed of page.filter(({ id }) => !stored.has(id) && !fed.has(id))) {
      const created = Date.parse(listed.createdAt ?? '');
      if (hadItsGrace(listed, now)) {
        await feed(context, source, listed);
        fed.add(listed.id);
      } else if (created > now - LONGEST_CALL_MS) {
        settledUntil = Math.min(settledUntil, created);
      }
    }
  }
  return settledUntil;
}

/** As `sweep`, from as far back as Vapi's plan allows. */
async function sweepWhatIsKept(context: Context, source: Source, from: number, fed: Set<string>): Promise<number> {
  try {
    return await sweep(context, source, from, fed);
  } catch (error) {
    const tooOld = error instanceof VapiError && error.status === 400 && /retention/i.test(error.message);
    const later = RETENTIONS_MS.map((ms) => context.now.getTime() - ms).find((start) => start > from);
    if (!tooOld || !later) throw error;
    return sweepWhatIsKept(context, source, later, fed);
  }
}

async function feed(context: Context, { line, number }: Source, listed: Listed): Promise<void> {
  const call = readCall({ call: listed, phoneNumber: { number } });
  if (!call) return;
  // A call that never connected has no start, and its place in time still matters to lists and tombstones.
  const report = readReport({ ...listed, startedAt: listed.startedAt ?? listed.createdAt }, call, line);
  // An erased caller's is fed in too: like a late report, it gets its consent row and has Vapi's copy deleted.
  await context.publish(callEnded, call.id, report, { call_id: call.id });
}

/** Finds the ended calls whose report never came, and feeds them in as if it had. */
export class MissedReports {
  readonly #directories = new LRUCache<string, { at: number; directory: Promise<Directory> }>({ max: 1000 });

  async poll(context: Context): Promise<void> {
    const { site, sql } = context;
    const sources = sourcesOf(site, await this.#directoryFor(context));
    const cursor = await findPollCursor(sql, site.id);
    const from = cursor?.getTime() ?? context.now.getTime() - FIRST_LOOK_BACK_MS;
    const fed = new Set<string>();
    const settled: number[] = [];
    for (const source of sources) settled.push(await sweepWhatIsKept(context, source, from, fed));
    if (sources.length > 0) await savePollCursor(sql, site.id, new Date(Math.min(...settled)));
    if (fed.size > 0) context.log.info({ calls: fed.size }, 'Found calls whose report never came');
  }

  /** An agency's sites share a key, so one listing of its numbers and assistants serves a whole round. */
  #directoryFor(context: Context): Promise<Directory> {
    const { api_url, api_key } = context.site.vapi;
    const key = `${api_url} ${api_key?.reveal()}`;
    const at = context.now.getTime();
    const cached = this.#directories.get(key);
    if (cached && Math.abs(at - cached.at) < MISSED_REPORTS.everyMs / 2) return cached.directory;
    const lists = Promise.all([listNumbers(context), listAssistants(context)]);
    const directory = lists.then(([numbers, assistants]) => ({ numbers, assistants }));
    directory.catch(() => this.#directories.delete(key));
    this.#directories.set(key, { at, directory });
    return directory;
  }
}
