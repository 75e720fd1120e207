import type { z } from 'zod';
import type { Report } from '#libs/contracts/call.ts';
import type { listConsents } from '#libs/contracts/compliance.ts';
import { receptionGreeting } from '#libs/contracts/crm.ts';
import { doorGreeting } from '#libs/contracts/door.ts';
import type { textConsentChanged } from '#libs/contracts/events/outreach.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { type Page, seqBefore, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { type ConsentRow, consentsBefore, consentsOfCalls, insertConsent, isLogged } from '../sql/consents.ts';
import { insertTextConsent, type TextConsentRow, textConsentsBefore } from '../sql/text-consents.ts';
import { firstMessageAtVapi } from '../vapi.ts';
import { type Greeting, judgeDisclosure, wentUnanswered } from './disclosure.ts';

type ListRequest = z.output<typeof listConsents.request>;

async function findGreeting(context: Context, report: Report): Promise<Greeting | undefined> {
  if (wentUnanswered(report)) return undefined;
  const call_id = report.call.id;
  const { greeting } = await context.ask(report.line === 'door' ? doorGreeting : receptionGreeting, { call_id });
  if (greeting) return { text: greeting, source: 'answer' };
  if (report.first_message) return { text: report.first_message, source: 'report' };
  // A repeated report changes nothing, so it is not worth a request to Vapi.
  if (await isLogged(context.sql, context.site.id, call_id)) return undefined;
  const text = await firstMessageAtVapi(context, call_id);
  return text ? { text, source: 'vapi' } : undefined;
}

export async function logConsent(context: Context, report: Report): Promise<{ objected: boolean }> {
  const disclosure = judgeDisclosure(report, await findGreeting(context, report));
  return insertConsent(context.sql, context.site.id, {
    vapi_call_id: report.call.id,
    line: report.line,
    phone: callerNumber(context.site, report.call) ?? null,
    ...disclosure,
    started_at: report.started_at ?? null,
    ended_at: report.ended_at ?? null,
    logged_at: context.now,
  });
}

export function logTextConsent({ sql, site }: Context, fact: FactOf<typeof textConsentChanged>): Promise<void> {
  const row = { ...fact.data, vapi_call_id: fact.call_id ?? null, changed_at: new Date(fact.at) };
  return insertTextConsent(sql, site.id, fact.uid, row);
}

export async function pageOfConsents({ sql, site }: Context, request: ListRequest): Promise<Page<ConsentRow>> {
  const { vapi_call_id, after, limit } = request;
  const rows = vapi_call_id
    ? await consentsOfCalls(sql, site.id, [vapi_call_id])
    : await consentsBefore(sql, site.id, seqBefore(after), limit + 1);
  return toPage(rows, limit, ({ seq }) => seq);
}

export async function pageOfTextConsents(
  { sql, site }: Context,
  { after, limit }: ListRequest,
): Promise<Page<TextConsentRow>> {
  return toPage(await textConsentsBefore(sql, site.id, seqBefore(after), limit + 1), limit, ({ seq }) => seq);
}
