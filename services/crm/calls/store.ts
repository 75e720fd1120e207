import { changesOnCall } from '#libs/contracts/calendar.ts';
import type { Call, Report } from '#libs/contracts/call.ts';
import type { CallItem, CallOutcome } from '#libs/contracts/crm.ts';
import { visitOutcome } from '#libs/contracts/door.ts';
import { callStored } from '#libs/contracts/events/crm.ts';
import type { callEnded } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { allFinished } from '#libs/service/all-finished.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { whoseReport } from '#libs/service/people.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { endingOf } from '#libs/vapi/ending.ts';
import { withoutCodes } from '#libs/vapi/without-codes.ts';
import { about } from '../callbacks/jobs.ts';
import { settleOutbound } from '../callbacks/outbound.ts';
import { leaveCallback } from '../callbacks/promise.ts';
import { followLeads } from '../inbox/leads.ts';
import { noteBlindTransfer } from '../inbox/message.ts';
import { attachCustomer, type DeskWork, deskWorkOn, type NewCall, saveCalls, type Words } from '../sql/calls.ts';
import { holdOffErasure } from '../sql/person.ts';
import { failTransfer } from '../sql/transfers.ts';
import { calendarOutcomes, resultsOf, wasTransferMissed } from './outcome.ts';
import { DriftWatch, noteUnanswered } from './outputs.ts';
import { wordsToKeep } from './words.ts';

/** A report, with all that other services know about its call. */
interface Gathered {
  context: Context;
  report: Report;
  reportedAt: Date;
  words: Words;
  customerId: string | null;
  decided: CallOutcome[];
  /** When the tombstones were asked about, by `performance.now`. */
  checkedAt: number;
}

function channelOf({ outbound, web }: Call): CallItem['channel'] {
  if (outbound) return 'outbound';
  return web ? 'web' : 'phone';
}

async function decidedOn(context: Context, { line, call }: Report): Promise<CallOutcome[]> {
  if (line === 'reception')
    return calendarOutcomes((await context.askTogether(changesOnCall, { call_id: call.id })).changes);
  const { decision } = await context.ask(visitOutcome, { call_id: call.id });
  return decision ? [decision === 'transfer' ? 'transferred' : decision] : [];
}

/** Settles what the call left open at this desk, and gives its row. */
async function settle(transaction: Transaction, gathered: Gathered, desk: DeskWork): Promise<NewCall> {
  const { sql } = transaction;
  const { context, report } = gathered;
  const { site } = context;
  const { call, line, started_at, ended_at, ended_reason, cost, cost_breakdown } = report;
  const missed = wasTransferMissed(desk, endingOf(report)) && (await failTransfer(sql, site.id, call.id));
  if (missed) await leaveCallback(context, transaction, missed);
  else if (desk.transfer === 'blind' && !desk.promised) await noteBlindTransfer(context, transaction, call.id);
  const placedFor = call.outbound ? await settleOutbound(context, transaction, report) : undefined;
  const customer_id = placedFor?.customer_id ?? gathered.customerId;
  if ((desk.promised || desk.left_message) && customer_id) await attachCustomer(sql, site.id, call.id, customer_id);

  const { outcome, besides } = resultsOf(report, gathered.decided, { ...desk, promised: desk.promised || !!missed });
  return {
    ...gathered.words,
    call_id: call.id,
    line,
    customer_id,
    started_at,
    ended_at,
    ended_reason,
    outcome,
    besides,
    cost,
    cost_breakdown,
    channel: channelOf(call),
    phone: callerNumber(site, call),
    reported_at: gathered.reportedAt,
  };
}

function store(context: Context, batch: Gathered[]): Promise<NewCall[]> {
  const site = context.site.id;
  const ids = batch.map(({ report }) => report.call.id);
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    const [sinceErasure, desk] = await Promise.all([holdOffErasure(sql, site), deskWorkOn(sql, site, ids)]);
    // Someone was erased after the tombstones were read, so they must be read again.
    if (batch.some(({ checkedAt }) => performance.now() - checkedAt >= sinceErasure)) throw new RetryLater(0);
    // Every statement must end before the connection is given back, even when one of them fails.
    const calls = await allFinished(batch.map((gathered, at) => settle(transaction, gathered, desk[at] as DeskWork)));
    const firsts = await saveCalls(sql, site, calls);
    await followLeads(context, transaction, calls, firsts);
    for (const call of calls) {
      const { call_id, line, outcome, ended_reason = null } = call;
      if (firsts.has(call_id)) transaction.emit(callStored, call_id, { line, outcome, ended_reason }, about(call));
    }
    return calls;
  });
}

/** Gives a function that stores a report as a call row. Those of one site that arrive together share a transaction. */
export function callWriter(): (context: Context, fact: FactOf<typeof callEnded>) => Promise<void> {
  const drift = new DriftWatch();
  return async (context, fact) => {
    const { data: report } = fact;
    const checkedAt = performance.now();
    const finding = whoseReport(context, fact);
    const [caller, decided, words] = await Promise.all([
      finding,
      decidedOn(context, report),
      finding.then(({ code_sent }) => wordsToKeep(context, withoutCodes(report, code_sent))),
    ]);
    if (caller.erased) return;
    const reportedAt = new Date(fact.at);
    const gathered = { context, report, reportedAt, words, customerId: caller.customer_id, decided, checkedAt };
    await context.together(store, gathered);
    drift.check(context, report);
    await noteUnanswered(context, report);
  };
}
