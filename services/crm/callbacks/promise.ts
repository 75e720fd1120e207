import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { HandOver } from '#libs/contracts/crm.ts';
import { callbackPromised } from '#libs/contracts/events/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Context } from '#libs/service/context.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { spokenDigits } from '#libs/speech/digits.ts';
import { spokenName } from '#libs/speech/name.ts';
import { spokenPhone } from '#libs/speech/phone.ts';
import { fullTime } from '#libs/time/written.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { callerNumber, isOwnNumber } from '#libs/vapi/caller-number.ts';
import { LOOKUP_MS, lookUpCaller } from '../lookups.ts';
import { addCallback, amendCallback, type Callback, type CallbackRequest, callbacksOfCalls } from '../sql/callbacks.ts';
import { about, escalationJob, outboundCallJob } from './jobs.ts';
import { tellTeam } from './notices.ts';
import { afterOpenMinutes } from './schedule.ts';
import { chooseTeam } from './teams.ts';

type Promised = { status: 'promised'; instruction: string };

const LONGEST_REASON = 6000;

function dueTime(site: Site, { team, urgent }: CallbackRequest, now: Date): Date {
  if (urgent) return new Date(now.getTime() + receptionOf(site).urgent_sla * MINUTE_MS);
  const { staffed, sla } = chooseTeam(site, team);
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
    reason: reason.length > LONGEST_REASON ? earlier.reason : reason,
    urgent: request.urgent || earlier.urgent,
    due_at: due < earlier.due_at ? due : earlier.due_at,
  };
}

function saysTheSame(a: Callback, b: Callback): boolean {
  return a.name === b.name && a.phone === b.phone && a.reason === b.reason && a.urgent === b.urgent;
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

/** The callback that a tool call asks for, or nothing if there is no number to ring. It works without identity. */
export async function requestFrom(context: ToolContext, args: HandOver): Promise<CallbackRequest | undefined> {
  const { site, call } = context;
  const customer = (await lookUpCaller(context.within(LOOKUP_MS), call, args.name))?.customer;
  const given = args.phone_number && spokenPhone(args.phone_number, site.country);
  // A number that was given but not understood is asked for again: caller id may be just where they will not be.
  const misheard = !given && spokenDigits(args.phone_number ?? '').length > 3;
  const phone = given && !isOwnNumber(site, call, given) ? given : (callerNumber(site, call) ?? customer?.phone);
  if (!phone || misheard) return undefined;
  return {
    call_id: call.id,
    customer_id: customer?.id ?? null,
    name: spokenName(args.name ?? '') || (customer?.name ?? null),
    phone,
    team: chooseTeam(site, args.team).name,
    reason: args.reason,
    urgent: args.urgent ?? false,
  };
}

/** Leaves the callback, and has the model promise it. `preface` is what the model is told first. */
export function promiseCallback(
  context: ToolContext,
  request: CallbackRequest | undefined,
  preface = '',
): Promise<Promised> {
  return context.once(async (transaction) => {
    if (!request) {
      throw new Failure(
        'invalid',
        `${preface}Nothing is saved yet: ask for a phone number to ring, with its area code, then use request_callback.`,
      );
    }
    const { team, urgent, due_at } = await leaveCallback(context, transaction, request);
    const when = urgent ? 'as soon as they can, and that it is marked urgent' : `by ${fullTime(due_at, context.site)}`;
    const instruction = `${preface}Say that the ${team} team will call back ${when}. Then ask if there is anything else.`;
    return { status: 'promised', instruction };
  });
}

export async function requestCallback(context: ToolContext, args: HandOver): Promise<Promised> {
  return promiseCallback(context, await requestFrom(context, args));
}
