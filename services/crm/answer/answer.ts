import type { Answer, AnswerRequest } from '#libs/contracts/answer.ts';
import { customerHistory } from '#libs/contracts/calendar.ts';
import type { Call } from '#libs/contracts/call.ts';
import { callAnswered } from '#libs/contracts/events/crm.ts';
import { knowledgeForPrompt } from '#libs/contracts/knowledge.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { textConsentOnFile } from '#libs/service/text-consent.ts';
import { fullTime } from '#libs/time/written.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { transferTo } from '#libs/vapi/transfer.ts';
import { type Identified, LOOKUP_MS, lookUpCall, lookUpCaller, withoutFailing } from '../lookups.ts';
import { findAnswer, greetingsOf, saveAnswer } from '../sql/answers.ts';
import { isOnBlocklist } from '../sql/blocklist.ts';
import { buildReceptionist } from './assistant.ts';
import { greetingOf } from './greeting.ts';
import { type Caller, callerNotes } from './notes.ts';

async function learnAbout(context: Context, call: Call): Promise<Partial<Identified> & Pick<Caller, 'history'>> {
  const identified = await lookUpCaller(context, call);
  const { customer, blocked, discreet } = identified ?? {};
  if (!customer || blocked || discreet) return { ...identified };
  const history = await withoutFailing(context, context.ask(customerHistory, { customer_id: customer.id }));
  return { ...identified, history };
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
  const briefly = context.within(LOOKUP_MS);
  const usualLanguage = languageAt(site);
  // Nearly every call gets the usual greeting, so that is stored while the caller is looked up.
  const [{ customer, discreet, blocked, history }, knowledge, textOk] = await Promise.all([
    learnAbout(briefly, call),
    withoutFailing(context, briefly.ask(knowledgeForPrompt, {})),
    textConsentOnFile(context, phone),
    save(greetingOf(site, usualLanguage)),
  ]);
  const language = languageAt(site, customer?.language);
  if (blocked ?? (phone && (await isOnBlocklist(context.sql, site.id, phone)))) {
    await save(null);
    return { refusal: PHRASES[language].line.blocked };
  }
  if (language !== usualLanguage) await save(greetingOf(site, language));
  service.background(context.publish(callAnswered, call.id, {}, { customer_id: customer?.id }));
  const caller = { hasNumber: !!phone, customer: (!discreet && customer) || undefined, discreet, history, textOk };
  return {
    assistant: buildReceptionist(site, {
      language,
      office: transferTo(site, call, site.office_phone),
      knowledge: knowledge?.text,
      today: fullTime(now, site),
      notes: callerNotes(site, caller),
    }),
  };
}

export async function previewAssistant(context: Context): Promise<{ greeting: string; prompt: string }> {
  const { site, now } = context;
  const { text: knowledge } = await context.ask(knowledgeForPrompt, {});
  const notes = callerNotes(site, { hasNumber: true });
  return buildReceptionist(site, { language: languageAt(site), knowledge, today: fullTime(now, site), notes });
}

export function greetingsGiven(
  { sql, site }: Context,
  calls: { call_id: string }[],
): Promise<{ greeting: string | null }[]> {
  const ids = calls.map(({ call_id }) => call_id);
  return greetingsOf(sql, site.id, ids);
}

export async function detailsOf(
  context: Context,
  { call_id }: { call_id: string },
): Promise<{ call: Call; known: boolean }> {
  const answered = await findAnswer(context.sql, context.site.id, call_id);
  const call = answered ? answered.call : await lookUpCall(context, call_id, 2000);
  return { call: call ?? { id: call_id, web: true, outbound: false }, known: !!call };
}
