import type { z } from 'zod';
import type { CallDetail, CallItem, listCalls } from '#libs/contracts/crm.ts';
import { existing } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import { type Page, timeAndSeq, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { atLocal, DAY_MINUTES } from '#libs/time/zone.ts';
import { customerNames } from '../lookups.ts';
import { type CallRow, findWholeCalls } from '../sql/calls.ts';
import { searchCalls } from '../sql/search.ts';
import { toolLogOf } from '../sql/tool-log.ts';
import { joinToolUses } from './tool-log.ts';

const LIKE_A_PHONE = /^[+(\d][\d\s().-]+$/;

function toItem<Row extends CallRow>(row: Row, names: Map<string | null, string>): Row & CallItem {
  return { ...row, vapi_call_id: row.call_id, customer_name: names.get(row.customer_id) ?? null };
}

export async function pageOfCalls(
  context: Context,
  { limit, after, from, until, q = '', ...exact }: z.output<typeof listCalls.request>,
): Promise<Page<CallItem>> {
  const { id: site, timezone, country } = context.site;
  const query = storable(q).trim();
  const phone = LIKE_A_PHONE.test(query) ? toE164(query, country) : undefined;
  const filter = {
    ...exact,
    phone,
    words: phone || !query ? undefined : query,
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
