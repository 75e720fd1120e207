import { nameIn } from '#libs/config/fields.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { HandOver } from '#libs/contracts/crm.ts';
import { callbackPromised } from '#libs/contracts/events/crm.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Context } from '#libs/service/context.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { sayPhone } from '#libs/speech/say-contact.ts';
import { sayDeadline } from '#libs/speech/say-time.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { whoIsSpeaking } from '../lookups.ts';
import { addCallback, amendCallback, type Callback, type CallbackRequest, callbacksOfCalls } from '../sql/callbacks.ts';
import { about, escalationJob, outboundCallJob } from './jobs.ts';
import { tellTeam } from './notices.ts';
import { givenNumber } from './number.ts';
import { afterOpenMinutes } from './schedule.ts';
import { chooseTeam, teamNamed, teamsOf } from './teams.ts';

export type Promised = ToolResult & { status: 'promised' | 'invalid' };

const LONGEST_REASON = 6000;
// A team that promises to ring this soon is there for emergencies, even when the model does not say that one is.
const EMERGENCY_SLA_MINUTES = 30;

function dueTime(site: Site, { team, urgent }: CallbackRequest, now: Date): Date {
  if (urgent) return new Date(now.getTime() + receptionOf(site).urgent_sla * MINUTE_MS);
  const { staffed, sla } = teamNamed(site, team);
  return afterOpenMinutes(staffed, now, sla);
}

/** An earlier callback with what the caller has added. */
function amended(earlier: Callback, request: CallbackRequest, due: Date): Callback {
  const reason = earlier.reason.includes(request.reason) ? earlier.reason : `${earlier.reason}\n${request.reason}`;
  return {
    ...earlier,
    customer_id: request.customer_id ?? earlier.customer_id,
    name: request.name ?? earlier.name,
    phone: request.phone,
    extension: request.extension ?? (request.phone === earlier.phone ? earlier.extension : null),
    reason: reason.length > LONGEST_REASON ? earlier.reason : reason,
    urgent: request.urgent || earlier.urgent,
    due_at: due < earlier.due_at ? due : earlier.due_at,
  };
}

function saysTheSame(a: Callback, b: Callback): boolean {
  return (['name', 'phone', 'extension', 'reason', 'urgent'] as const).every((key) => a[key] === b[key]);
}

/** Stores a callback and tells its team. A call that asks one team twice has one callback. */
export async function leaveCallback(
  context: Context,
  transaction: Transaction,
  request: CallbackRequest,
): Promise<Callback> {
  const { site, now } = context;
  const { sql } = transaction;
  const due = dueTime(site, request, now);
  const ofThisCall = await readUnderLock(sql.lock(`callback ${site.id} ${request.call_id}`), () =>
    callbacksOfCalls(sql, site.id, [request.call_id]),
  );
  const earlier = ofThisCall.find(({ team, closed_at }) => team === request.team && !closed_at);
  const callback = earlier ? amended(earlier, request, due) : await addCallback(sql, site.id, request, now, due);
  if (earlier && saysTheSame(earlier, callback)) return earlier;

  const { id, team, urgent, due_at } = callback;
  if (earlier) await amendCallback(sql, site.id, callback);
  else transaction.emit(callbackPromised, id, { team, urgent, due_at }, about(callback));
  tellTeam(context, transaction, callback, earlier ? 'Updated' : 'New');
  const whenDue = { at: due_at, ...about(callback) };
  transaction.schedule(escalationJob, id, { id }, whenDue);
  if (receptionOf(site).outbound_callbacks) transaction.schedule(outboundCallJob, id, { id, attempt: 1 }, whenDue);
  return callback;
}

/** The callback that a tool call asks for, or nothing if there is no number to ring. */
export async function requestFrom(context: ToolContext, args: HandOver): Promise<CallbackRequest | undefined> {
  const team = chooseTeam(context.site, args.team);
  const given = givenNumber(context, args.phone_number);
  const caller = await whoIsSpeaking(context, args.name);
  const phone = given?.phone ?? caller.phone;
  if (!phone) return undefined;
  return {
    ...caller,
    phone,
    extension: given?.extension ?? null,
    team: team.name,
    reason: args.reason,
    urgent: args.urgent ?? team.sla <= EMERGENCY_SLA_MINUTES,
  };
}

/** Who will call back, and by when if a time is given. */
export function promiseOf(context: ToolContext, { team, urgent }: CallbackRequest, due?: Date): string {
  const { desk } = context.phrases;
  const when = due ? sayDeadline(context, due) : desk.soon;
  const { site, language } = context;
  const name = teamsOf(site).length > 1 ? nameIn(teamNamed(site, team), language) : undefined;
  return desk.promise(name, urgent ? desk.urgently : when);
}

/** Only a number that the caller gave is read back. One from a customer's file is not theirs to hear. */
function readBack(context: ToolContext, { phone, extension }: Callback, args: HandOver): string[] {
  if (!givenNumber(context, args.phone_number)) return [];
  const { site, phrases } = context;
  return [
    phrases.desk.numberTaken(sayPhone(phone, site.country, phrases), extension ? [...extension].join(' ') : undefined),
  ];
}

/** Leaves the callback and promises it, after the sentences of `preface`. */
export async function promiseCallback(
  context: ToolContext,
  args: HandOver,
  request: CallbackRequest | undefined,
  preface: string[] = [],
): Promise<Promised> {
  const { desk } = context.phrases;
  if (!request) {
    const instruction = 'Nothing is saved yet. Use request_callback once they give a number.';
    return { status: 'invalid', error: true, say: [...preface, desk.askNumber].join(' '), instruction };
  }
  return context.once(async (transaction) => {
    const callback = await leaveCallback(context, transaction, request);
    const promise = promiseOf(context, callback, callback.due_at);
    const say = [...preface, ...readBack(context, callback, args), promise, desk.anythingElse].join(' ');
    return { status: 'promised', say, instruction: 'If they correct anything, use request_callback again.' };
  });
}

export async function requestCallback(context: ToolContext, args: HandOver): Promise<Promised> {
  return promiseCallback(context, args, await requestFrom(context, args));
}
