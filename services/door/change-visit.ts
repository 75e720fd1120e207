import { z } from 'zod';
import { approvalRequested, approvalSettled, visitDecided } from '#libs/contracts/events/door.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Notice } from '#libs/service/notice.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { type DoorNow, doorNow } from './door-state.ts';
import { LAPSE_MS } from './rules/limits.ts';
import { dueAt, type Visit } from './rules/visit.ts';
import { spendPass } from './sql/passes.ts';
import { lockVisit, saveVisit } from './sql/visits.ts';

/** Ends a visit's wait if the replica that was seeing to it has not. */
export const overdueVisitJob = defineJob('overdue-visit', z.object({ call_id: z.string() }), {
  task: "Ending a visitor's wait",
});

export interface Change {
  before: Visit;
  visit: Visit;
  door: DoorNow;
}

export type Rule = (visit: Visit, door: DoorNow, transaction: Transaction) => Visit | Promise<Visit>;

export function teamNotice(title: string, text: string, urgent = false): Notice {
  return { to: ['door'], topic: 'door', page: 'door', title, text, urgent };
}

function announce(transaction: Transaction, { before, visit }: Change): void {
  const { call_id, approval_id, expires_at, outcome, decision, reason, visitor, decided_by } = visit;
  const about = { call_id };
  if (approval_id && expires_at && !before.approval_id)
    transaction.emit(approvalRequested, approval_id, { expires_at }, about);
  if (approval_id && outcome && !before.outcome)
    transaction.emit(approvalSettled, approval_id, { outcome, decided_by }, about);
  if (decision && reason && (decision !== before.decision || reason !== before.reason))
    transaction.emit(visitDecided, call_id, { decision, reason, visitor, decided_by }, about);
  const at = dueAt(visit);
  if (at && at !== dueAt(before)) transaction.schedule(overdueVisitJob, call_id, about, { at, ...about });
}

/**
 * Every change to a visit comes through here, one at a time for each door. So guesses are counted exactly, and of a
 * click, a timeout and a hang-up only the first settles a wait. The facts follow from what changed.
 */
export function changeVisit(context: Context, callId: string, rule: Rule, at = context.now): Promise<Change> {
  const { site } = context;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    const [before, door] = await readUnderLock(sql.lock(`door/${site.id}`), () =>
      Promise.all([lockVisit(sql, site.id, callId, at), doorNow(context, sql)]),
    );
    const change = { before, door, visit: await rule(before, door, transaction) };
    if (change.visit === before) return change;
    transaction.include(saveVisit(sql, site.id, change.visit));
    if (change.visit.pass_id && !before.pass_id)
      transaction.include(spendPass(sql, site.id, change.visit.pass_id, new Date(context.now.getTime() + LAPSE_MS)));
    announce(transaction, change);
    return change;
  });
}
