import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { doorOf } from '#libs/config/sites.ts';
import type { Approval, decide, requestTeamApproval } from '#libs/contracts/door.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import { existing } from '#libs/contracts/failure.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import type { Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { canBeAnsweredInConsole, type DoorNow } from './door-state.ts';
import { rosterAt } from './roster.ts';
import { click, showApproval, waitMs } from './rules/approval.ts';
import { WATCH_MS } from './rules/limits.ts';
import { reasonToTransfer } from './rules/policy.ts';
import { decisionReply, transferReply } from './rules/replies.ts';
import { isBlocked, masked } from './rules/verify.ts';
import { deny, isOver, isWaiting, type Outcome, transfer, type Visit, withNames } from './rules/visit.ts';
import { setWatched } from './sql/doors.ts';
import { findByApproval, findWaiting } from './sql/visits.ts';
import type { VisitRunner } from './visit-runner.ts';

type Asking = z.output<typeof requestTeamApproval.args>;
type Decided = z.output<typeof decide.reply>;

async function openRequest(
  context: ToolContext,
  { name, reason, host }: Asking,
  before: Visit,
  door: DoorNow,
  { sql }: Transaction,
): Promise<Visit> {
  const { site, now, call } = context;
  if (isOver(before) || before.approval_id) return before;
  const roster = await rosterAt(context, sql, door.version);
  const shown = (text?: string): string | null => (text ? masked(roster, text, before.at) : null);
  const visit = { ...withNames(before, [name]), visitor: shown(name), note: shown(reason), host: shown(host) };

  // Outside hours the door takes after-hours passes and nothing else.
  const refusal = reasonToTransfer(site, door.state === 'after_hours_passes' ? 'after_hours' : door.state, call);
  if (refusal) return transfer(visit, refusal, now);
  if (isBlocked(roster, before, [name])) return deny(visit, 'blocked');
  if (!site.slack && !canBeAnsweredInConsole(context, door)) return transfer(visit, 'nobody_to_ask', now);
  const ms = waitMs(doorOf(site), visit, now);
  if (ms <= 0) return transfer(visit, 'no_time', now);
  return { ...visit, approval_id: randomUUID(), asked_at: now, expires_at: new Date(now.getTime() + ms) };
}

/** A call asks once. A second tool call joins the wait, or gets its outcome. */
export async function askTeam(
  runner: VisitRunner,
  context: ToolContext,
  asking: Asking,
): Promise<ToolResult & { status: Decision }> {
  const { site, call } = context;
  try {
    const { visit } = await runner.decide(context, (...state) => openRequest(context, asking, ...state));
    return decisionReply(site, call, await runner.waitFor(context, visit));
  } catch (error) {
    return transferReply(site, call, await runner.failClosed(context, error));
  }
}

async function requireAsked({ sql, site }: Context, id: string): Promise<Visit> {
  return existing(await findByApproval(sql, site.id, id), 'request for approval');
}

const RESULT_AFTER: Record<Outcome, Decided['result']> = {
  approved: 'already_decided',
  denied: 'already_decided',
  timed_out: 'expired',
  failed: 'expired',
  hung_up: 'hung_up',
};

export async function takeClick(
  runner: VisitRunner,
  context: Context,
  { id, decision, despite_block, by }: z.output<typeof decide.request>,
): Promise<Decided> {
  const { call_id } = await requireAsked(context, id);
  const clicked = { approve: decision === 'approve', by: context.actor ?? by ?? null };
  // The time is read under the lock: a click that queued behind others may be too late by now.
  const { before, visit } = await runner.interveneAndWait(context, call_id, async (latest, door, { sql }) => {
    const decided = click(latest, clicked, door.state === 'off', context.clock());
    if (decided.outcome !== 'approved' || despite_block) return decided;
    return isBlocked(await rosterAt(context, sql, door.version), latest, []) ? latest : decided;
  });
  if (isWaiting(visit)) return { result: 'blocked', approval: showApproval(visit) };
  const result = RESULT_AFTER[visit.outcome ?? 'failed'];
  return {
    result: isWaiting(before) && result === 'already_decided' ? 'decided' : result,
    approval: showApproval(visit),
  };
}

export async function noteNotPosted(runner: VisitRunner, context: Context, id: string): Promise<void> {
  const { call_id } = await requireAsked(context, id);
  await runner.intervene(context, call_id, (visit, door) =>
    isWaiting(visit) && !canBeAnsweredInConsole(context, door) ? transfer(visit, 'nobody_to_ask', context.now) : visit,
  );
}

export async function readApproval(context: Context, id: string): Promise<Approval> {
  return showApproval(await requireAsked(context, id));
}

export async function watchApprovals({ sql, site, now }: Context): Promise<Page<Approval>> {
  doorOf(site);
  await setWatched(sql, site.id, new Date(now.getTime() + WATCH_MS));
  return { items: (await findWaiting(sql, site.id, now)).map(showApproval), next: null };
}
