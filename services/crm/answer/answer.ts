import type { Answer, AnswerRequest } from '#libs/contracts/answer.ts';
import { customerHistory } from '#libs/contracts/calendar.ts';
import type { Call, CallServer } from '#libs/contracts/call.ts';
import { callAnswered } from '#libs/contracts/events/crm.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { fullTime } from '#libs/time/written.ts';
import { lineAssistant } from '#libs/vapi/assistant.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { transferTo } from '#libs/vapi/transfer.ts';
import { LOOKUP_MS, lookUpCall, lookUpCaller, withoutFailing } from '../lookups.ts';
import { findAnswer, saveAnswer } from '../sql/answers.ts';
import { buildReceptionist, greetingOf } from './assistant.ts';
import { type Caller, callerNotes } from './notes.ts';

async function learnAbout(context: Context, call: Call): Promise<Caller & { blocked?: boolean }> {
  const { customer, blocked } = (await lookUpCaller(context, call)) ?? {};
  if (!customer || blocked) return { blocked };
  return {
    customer,
    history: await withoutFailing(context, context.ask(customerHistory, { customer_id: customer.id })),
  };
}

/** The lookups may fail, but storing the greeting may not: the gateway then transfers the call to the office. */
export async function answer(service: Service, context: Context, { call }: AnswerRequest): Promise<Answer> {
  const { site, now } = context;
  const { control_url: _secret, ...details } = call;
  const phone = callerNumber(site, call);
  const save = (greeting: string | null): Promise<void> =>
    context.transaction(({ sql }) =>
      saveAnswer(sql, site.id, { call_id: call.id, greeting, call: details, phone, answered_at: now }),
    );
  // Nearly every call is greeted, so the greeting is stored while the caller is looked up.
  const [caller] = await Promise.all([learnAbout(context.within(LOOKUP_MS), call), save(greetingOf(site))]);
  if (caller.blocked) {
    await save(null);
    return { refusal: PHRASES[languageAt(site)].line.blocked };
  }
  service.background(context.publish(callAnswered, call.id, {}, { customer_id: caller.customer?.id }));
  const office = transferTo(site, call, site.office_phone);
  const notes = callerNotes(caller, phone !== undefined);
  return { assistant: buildReceptionist(site, { office, today: fullTime(now, site), notes }) };
}

/** Vapi keeps this one for months, so the date is a template that it fills at each call. */
export async function assistantToSave(
  { site }: Context,
  server: CallServer,
): Promise<{ assistant: Record<string, unknown> }> {
  const today = `{{"now" | date: "%A, %B %d, %Y at %I:%M %p", "${site.timezone}"}}`;
  const plan = buildReceptionist(site, { office: undefined, today, notes: callerNotes({}, false) });
  return { assistant: lineAssistant(site, 'reception', plan, server) };
}

export async function greetingGiven(
  { sql, site }: Context,
  { call_id }: { call_id: string },
): Promise<{ greeting: string | null }> {
  return { greeting: (await findAnswer(sql, site.id, call_id))?.greeting ?? null };
}

export async function detailsOf(
  context: Context,
  { call_id }: { call_id: string },
): Promise<{ call: Call; known: boolean }> {
  const answered = await findAnswer(context.sql, context.site.id, call_id);
  const call = answered ? answered.call : await lookUpCall(context, call_id, 2000);
  return { call: call ?? { id: call_id, web: true, outbound: false }, known: !!call };
}
