import type { z } from 'zod';
import type { CallDetail, CallItem, listCalls } from '#libs/contracts/crm.ts';
import { existing } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import { type Page, timeAndSeq, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { atLocal, DAY_MINUTES } from '#libs/time/zone.ts';
import { customerNames, customersMatching } from '../lookups.ts';
import { type CallRow, findWholeCalls } from '../sql/calls.ts';
import { type CallFilter, searchCalls } from '../sql/search.ts';
import { toolLogOf } from '../sql/tool-log.ts';
import { joinToolUses } from './tool-log.ts';

const LIKE_A_PHONE = /^[+(\d][\d\s().-]+$/;

// Fewer characters would match nearly every call.
const SHORTEST_PART = 3;
const LONGEST_ENDING = 5;

/** The index holds stems, so the start of a word may be longer than its stem: "irriga" must find "irrig". */
function possibleStems(start: string): string[] {
  const shorter = Array.from({ length: LONGEST_ENDING }, (_, cut) => start.slice(0, -cut - 1));
  return shorter.filter(({ length }) => length >= SHORTEST_PART);
}

/** A whole number finds only its own calls. Anything else may be words, part of a name or part of a number. */
async function searchFor(context: Context, query: string): Promise<CallFilter> {
  if (!query) return {};
  const digits = LIKE_A_PHONE.test(query) ? query.replace(/\D/g, '') : '';
  const phone = digits && toE164(query, context.site.country);
  if (phone) return { phone };
  const start = /^[\p{L}\p{N}\s]+$/u.test(query) ? query.toLowerCase().split(/\s+/).at(-1) : undefined;
  return {
    words: query,
    unfinished:
      start && start.length >= SHORTEST_PART
        ? { before: query.slice(0, -start.length), start, stems: possibleStems(start) }
        : undefined,
    // A number as it is dialled at home may begin with a zero that its international form lacks.
    digits: digits.length >= SHORTEST_PART ? digits.replace(/^0(?=\d{4})/, '') : undefined,
    customer_ids: await customersMatching(context, query),
  };
}

function toItem<Row extends CallRow>(row: Row, names: Map<string | null, string>): Row & CallItem {
  return { ...row, vapi_call_id: row.call_id, customer_name: names.get(row.customer_id) ?? null };
}

export async function pageOfCalls(
  context: Context,
  { limit, after, from, until, q = '', ...exact }: z.output<typeof listCalls.request>,
): Promise<Page<CallItem>> {
  const { id: site, timezone } = context.site;
  const filter = {
    ...exact,
    ...(await searchFor(context, storable(q).trim())),
    from: from ? atLocal(from, 0, timezone) : undefined,
    until: until ? atLocal(until, DAY_MINUTES, timezone) : undefined,
    before: timeAndSeq(after),
  };
  const rows = await context.transaction(({ sql }) => searchCalls(sql, site, filter, limit + 1));
  const { items, next } = toPage(rows, limit, ({ started_at, seq }) => timeCursor(started_at, seq));
  const names = await customerNames(context, items);
  return { items: items.map((row) => toItem(row, names)), next };
}

export async function wholeCall(context: Context, { id }: { id: string }): Promise<CallDetail> {
  const { sql, site } = context;
  const [[found], logged] = await Promise.all([findWholeCalls(sql, site.id, [id]), toolLogOf(sql, site.id, [id])]);
  const call = existing(found, 'call');
  return { ...toItem(call, await customerNames(context, [call])), tool_calls: joinToolUses(call.tool_calls, logged) };
}
