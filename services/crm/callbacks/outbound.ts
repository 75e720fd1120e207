import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { AssistantPlan } from '#libs/contracts/answer.ts';
import type { Report } from '#libs/contracts/call.ts';
import { type Language, languageAt, PHRASES } from '#libs/language/languages.ts';
import { GiveUp } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { isOrdinaryNumber } from '#libs/speech/ordinary-number.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { listNumbers, placeCall, type VapiNumber } from '#libs/vapi/calls.ts';
import { endingOf } from '#libs/vapi/ending.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';
import { allowsWarmTransfer } from '#libs/vapi/transfer.ts';
import { aboutLanguages } from '../answer/assistant.ts';
import { offersOfLanguages } from '../answer/greeting.ts';
import { OUTPUTS } from '../calls/outputs.ts';
import { withoutFailing } from '../lookups.ts';
import { saveAnswer } from '../sql/answers.ts';
import { addOutboundCall, type Callback, callbackPlacedAs, countAttempt, findCallback } from '../sql/callbacks.ts';
import { about, outboundCallJob } from './jobs.ts';
import { callNotPlaced } from './problems.ts';
import { markDone } from './queue.ts';
import { narrowedTo, nextOpen } from './schedule.ts';
import { teamNamed } from './teams.ts';

const MOST_ATTEMPTS = 2;
// Long enough for the poller to bring the first call's report.
const BETWEEN_ATTEMPTS_MS = HOUR_MS;

const fillPrompt = loadPrompt<'assistant' | 'business' | 'languages'>('services/crm/prompts/callback.txt');

/** Anyone may pick up, so this assistant is told nothing about the caller and has none of our tools. */
function buildCaller(site: Site, language: Language, from: VapiNumber, teamPhone: string): AssistantPlan {
  const name = asPromptText(receptionOf(site).assistant_name);
  const business = asPromptText(site.name);
  const { desk } = PHRASES[language];
  const introduction = PHRASES[languageAt(site)].desk.introduction(business, null);
  const warm = allowsWarmTransfer(from.provider) ? { introduction, if_unanswered: desk.ringBackMissed } : undefined;
  return {
    name,
    language,
    greeting: [desk.ringingBack(business, name), ...offersOfLanguages(site, language)].join(' '),
    prompt: fillPrompt({ assistant: name, business, languages: aboutLanguages(site) }),
    key_terms: [site.name],
    office: { number: teamPhone, warm },
    silence_seconds: 10,
    longest_seconds: 180,
    recorded: true,
    outputs: OUTPUTS,
  };
}

async function numberToCallFrom(context: Context): Promise<VapiNumber> {
  const { numbers } = receptionOf(context.site);
  const atVapi = context.site.vapi.api_key ? await listNumbers(context) : [];
  const found = atVapi.find(({ number }) => number && numbers.includes(number));
  if (!found) throw new GiveUp('Outbound callbacks need vapi.api_key, and one of its numbers in reception.numbers.');
  return found;
}

/** Rings the caller of a due callback. The attempt is counted first, so no crash or retry can make a third call. */
export async function ringBack(context: Context, { id, attempt }: { id: string; attempt: number }): Promise<void> {
  const { site, now } = context;
  const { outbound_callbacks, calling_hours } = receptionOf(site);
  const callback = await findCallback(context.sql, site.id, id);
  if (!callback || callback.closed_at || !outbound_callbacks) return;
  if (!(await isOrdinaryNumber(callback.phone, site.country))) return;
  const team = teamNamed(site, callback.team);
  const allowedAt = nextOpen(narrowedTo(team.staffed, calling_hours), now);
  if (!team.phone || !allowedAt) {
    throw new GiveUp(`Outbound callbacks need the ${team.name} team to have a phone, and hours within calling_hours.`);
  }
  const tryAt = (transaction: Transaction, next: number, at: Date): void =>
    transaction.schedule(outboundCallJob, id, { id, attempt: next }, { at, ...about(callback) });
  if (allowedAt > now) return context.transaction(async (transaction) => tryAt(transaction, attempt, allowedAt));

  const from = await numberToCallFrom(context);
  const counted = await context.transaction(async (transaction) => {
    if (!(await countAttempt(transaction.sql, site.id, id, attempt))) return false;
    if (attempt < MOST_ATTEMPTS) tryAt(transaction, attempt + 1, new Date(now.getTime() + BETWEEN_ATTEMPTS_MS));
    return true;
  });
  if (!counted) return;
  const customer = await withoutFailing(context, contactOf(context, callback.customer_id));
  const plan = buildCaller(site, languageAt(site, customer?.language), from, team.phone);
  const call_id = await placeCall(context, { from, to: callback, plan }).catch((cause) => {
    context.raise(callNotPlaced, { concerns: id, cause });
  });
  if (!call_id) return;
  await context.transaction(async ({ sql }) => {
    await addOutboundCall(sql, site.id, id, call_id);
    await saveAnswer(sql, site.id, { call_id, greeting: plan.greeting, answered_at: now });
  });
}

/** Applies an outbound call's report to the callback that it was placed for, and gives that callback. */
export async function settleOutbound(
  context: Context,
  transaction: Transaction,
  report: Report,
): Promise<Callback | undefined> {
  const { call, turns } = report;
  const ending = endingOf(report);
  const callback = await callbackPlacedAs(transaction.sql, context.site.id, call.id);
  if (!callback) return undefined;
  // A blind transfer is reported as forwarded even when nobody picked up.
  if (ending === 'forwarded' && (report.transfer_answered ?? allowsWarmTransfer(call.provider))) {
    await markDone(context, transaction, callback.id, { by: 'outbound call', note: 'Put through to the team.' });
  } else if (ending === 'forwarded' || (ending !== 'voicemail' && turns.some(({ role }) => role === 'caller'))) {
    // Someone answered, and may not have reached the team. Ringing again would only pester them, so it is left to the team.
    await transaction.cancel(outboundCallJob, callback.id);
  }
  return callback;
}
