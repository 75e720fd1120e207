import type { Door } from '#libs/config/site.ts';
import type { Approval } from '#libs/contracts/door.ts';
import { deny, giveUp, grant, isOverdue, isWaiting, transfer, type Visit, wasOpened } from './visit.ts';

// A callbox that hangs up by itself must leave time for the office phone to ring.
const RING_MS = 10_000;

/** How long the visitor can wait for the team. It is zero or less when the callbox is about to hang up. */
export function waitMs({ approval_seconds, talk_seconds }: Door, visit: Visit, now: Date): number {
  const talkLeft = talk_seconds ? visit.at.getTime() + talk_seconds * 1000 - now.getTime() : Number.POSITIVE_INFINITY;
  return Math.min(approval_seconds * 1000, talkLeft - RING_MS);
}

export interface Click {
  approve: boolean;
  by: string | null;
}

/** Only the first click on a visitor who still waits decides anything. */
export function click(visit: Visit, { approve, by }: Click, doorIsOff: boolean, now: Date): Visit {
  if (!isWaiting(visit)) return visit;
  if (isOverdue(visit, now)) return giveUp(visit, now);
  if (!approve) return deny({ ...visit, outcome: 'denied', decided_by: by }, 'approver');
  if (doorIsOff) return transfer(visit, 'disabled', now);
  return grant({ ...visit, outcome: 'approved', decided_by: by }, 'approver', now);
}

/** For a visit on which the team was asked. */
export function showApproval(visit: Visit): Approval {
  return {
    id: visit.approval_id as string,
    vapi_call_id: visit.call_id,
    name: visit.visitor ?? 'A visitor',
    reason: visit.note,
    host: visit.host,
    requested_at: visit.asked_at as Date,
    expires_at: visit.expires_at as Date,
    outcome: visit.outcome,
    decided_by: visit.decided_by,
    opened: wasOpened(visit),
  };
}
