import { LRUCache } from 'lru-cache';
import { callEnded } from '#libs/contracts/events/shared.ts';
import type { Context } from '#libs/service/context.ts';
import { whoseCallId } from '#libs/service/people.ts';
import type { Poller } from '#libs/service/service.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { type Account, type CallSource, isPastRetention, listCalls, readAccount, sourcesOf } from '#libs/vapi/calls.ts';
import { withoutUnlistedCodes } from '#libs/vapi/without-codes.ts';
import { storedCallIds } from '../sql/calls.ts';
import { findPollCursor, savePollCursor } from '../sql/poll-cursors.ts';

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

/** Feeds in a source's unreported calls since `from`. Gives the time before which none is left to wait for. */
async function sweep(context: Context, source: CallSource, from: number, fed: Set<string>): Promise<number> {
  const now = context.now.getTime();
  let settledUntil = now - GRACE_MS;
  for await (const page of listCalls(context, source, new Date(from))) {
    const ids = page.map(({ id }) => id);
    const stored = await storedCallIds(context.sql, context.site.id, ids);
    for (const listed of page.filter(({ id }) => !stored.has(id) && !fed.has(id))) {
      const { id, createdAt, endedAt } = listed;
      if (endedAt !== undefined && endedAt <= now - GRACE_MS) {
        const read = listed.report();
        const wasSent = async (): Promise<boolean | undefined> => (await whoseCallId(context, id)).code_sent;
        const report = read && (await withoutUnlistedCodes(context.site, read, wasSent));
        // An erased caller's is fed in too: like a late report, it gets its consent row and has Vapi's copy deleted.
        if (report) await context.publish(callEnded, id, report, { call_id: id });
        fed.add(id);
      } else if (createdAt > now - LONGEST_CALL_MS) {
        settledUntil = Math.min(settledUntil, createdAt);
      }
    }
  }
  return settledUntil;
}

/** As `sweep`, from as far back as Vapi's plan allows. */
async function sweepWhatIsKept(context: Context, source: CallSource, from: number, fed: Set<string>): Promise<number> {
  try {
    return await sweep(context, source, from, fed);
  } catch (error) {
    const later = RETENTIONS_MS.map((ms) => context.now.getTime() - ms).find((start) => start > from);
    if (!isPastRetention(error) || !later) throw error;
    return sweepWhatIsKept(context, source, later, fed);
  }
}

/** Finds the ended calls whose report never came, and feeds them in as if it had. */
export class MissedReports {
  readonly #accounts = new LRUCache<string, { at: number; account: Promise<Account> }>({ max: 1000 });

  async poll(context: Context): Promise<void> {
    const { site, sql } = context;
    const sources = sourcesOf(site, await this.#accountFor(context));
    const cursor = await findPollCursor(sql, site.id);
    const from = cursor?.getTime() ?? context.now.getTime() - FIRST_LOOK_BACK_MS;
    const fed = new Set<string>();
    const settled: number[] = [];
    for (const source of sources) settled.push(await sweepWhatIsKept(context, source, from, fed));
    if (sources.length > 0) await savePollCursor(sql, site.id, new Date(Math.min(...settled)));
    if (fed.size > 0) context.log.info({ calls: fed.size }, 'Found calls whose report never came');
  }

  /** An agency's sites share a key, so one listing of its numbers and assistants serves a whole round. */
  #accountFor(context: Context): Promise<Account> {
    const { api_url, api_key } = context.site.vapi;
    const key = `${api_url} ${api_key?.reveal()}`;
    const at = context.now.getTime();
    const cached = this.#accounts.get(key);
    if (cached && Math.abs(at - cached.at) < MISSED_REPORTS.everyMs / 2) return cached.account;
    const account = readAccount(context);
    account.catch(() => this.#accounts.delete(key));
    this.#accounts.set(key, { at, account });
    return account;
  }
}
