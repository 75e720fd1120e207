import type { Report } from '#libs/contracts/call.ts';
import { receptionGreeting } from '#libs/contracts/crm.ts';
import { doorGreeting } from '#libs/contracts/door.ts';
import type { textConsentChanged } from '#libs/contracts/events/outreach.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { firstMessageAtVapi } from '#libs/vapi/past-calls.ts';
import {
  type ConsentRow,
  consentsBefore,
  consentsOfCalls,
  insertConsents,
  isLogged,
  type NewConsent,
} from '../sql/consents.ts';
import { insertTextConsent, type TextConsentRow, textConsentsBefore } from '../sql/text-consents.ts';
import { type Greeting, judgeDisclosure, wentUnanswered } from './disclosure.ts';

async function findGreeting(context: Context, report: Report): Promise<Greeting | undefined> {
  if (wentUnanswered(report)) return undefined;
  const call_id = report.call.id;
  const { greeting } = await context.askTogether(report.line === 'door' ? doorGreeting : receptionGreeting, {
    call_id,
  });
  if (greeting) return { text: greeting, source: 'answer' };
  if (report.first_message) return { text: report.first_message, source: 'report' };
  // A repeated report changes nothing, so it is not worth a request to Vapi.
  if (await isLogged(context.sql, context.site.id, call_id)) return undefined;
  const text = await firstMessageAtVapi(context, call_id);
  return text ? { text, source: 'vapi' } : undefined;
}

function saveConsents({ sql, site }: Context, rows: NewConsent[]): Promise<{ objected: boolean }[]> {
  return insertConsents(sql, site.id, rows);
}

export async function logConsent(context: Context, report: Report): Promise<{ objected: boolean }> {
  const disclosure = judgeDisclosure(report, await findGreeting(context, report));
  return context.together(saveConsents, {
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

export function pageOfConsents(
  { sql, site }: Context,
  { vapi_call_id, ...paging }: Paging & { vapi_call_id?: string },
): Promise<Page<ConsentRow>> {
  return newestFirst('seq', paging, (before, limit) =>
    vapi_call_id ? consentsOfCalls(sql, site.id, [vapi_call_id]) : consentsBefore(sql, site.id, before, limit),
  );
}

export function pageOfTextConsents({ sql, site }: Context, paging: Paging): Promise<Page<TextConsentRow>> {
  return newestFirst('seq', paging, (before, limit) => textConsentsBefore(sql, site.id, before, limit));
}
