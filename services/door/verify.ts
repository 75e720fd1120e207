import type { PassKind } from '#libs/contracts/door.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import type { Notice } from '#libs/service/notice.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { teamNotice } from './change-visit.ts';
import type { DoorNow } from './door-state.ts';
import type { Claim } from './hearing/guesses.ts';
import { rosterAt } from './roster.ts';
import { passState } from './rules/pass.ts';
import { lockedOut, missesLeft, reasonToTransfer } from './rules/policy.ts';
import { decisionReply, transferReply, unverifiedReply } from './rules/replies.ts';
import { screen, tryPasses } from './rules/verify.ts';
import { isOver, transfer, type Visit, withNames } from './rules/visit.ts';
import { lockPasses } from './sql/passes.ts';
import type { VisitRunner } from './visit-runner.ts';

const PLURALS: Record<PassKind, string> = { name: 'Names', word: 'Words', pin: 'PINs' };

function lockoutNotice(kind: PassKind): Notice {
  const text = `${PLURALS[kind]} will not open it for up to an hour. Visitors can still ask the team. Lift the lockout on the Door page, or with /door unlock.`;
  return teamNotice('Too many wrong guesses at the door', text, true);
}

async function checkClaim(
  context: ToolContext,
  claim: Claim,
  before: Visit,
  door: DoorNow,
  transaction: Transaction,
): Promise<Visit> {
  const { site, now, call, toolCallId } = context;
  const { sql } = transaction;
  if (isOver(before) || before.missed_calls.includes(toolCallId)) return before;
  const reason = reasonToTransfer(site, door.state, call);
  if (reason) return transfer(withNames(before, claim.name ? [claim.name] : []), reason, now);

  const roster = await rosterAt(context, sql, door.version);
  const left = missesLeft(site, door.missed);
  const { visit: screened, tries } = screen(before, roster, claim, left);
  const ids = tries.flatMap((each) => each.ids);
  const good = (ids.length > 0 ? await lockPasses(sql, site.id, ids) : []).filter(
    (pass) =>
      left[pass.kind] > 0 &&
      passState(pass, now, site.timezone) === 'live' &&
      (door.state === 'answering' || pass.after_hours) &&
      (!pass.appointment_id || site.door?.appointment_passes),
  );
  const visit = tryPasses(screened, roster, tries, good, now);
  if (visit.decision) return visit;

  const missed = visit.missed_kinds.slice(before.missed_kinds.length);
  for (const kind of lockedOut(site, [...door.missed, ...missed]))
    if (left[kind] > 0) transaction.notify(lockoutNotice(kind));
  const isCounted = missed.length > 0 || visit.asked_for_name !== before.asked_for_name;
  return isCounted ? { ...visit, missed_calls: [...visit.missed_calls, toolCallId] } : visit;
}

/** The reply follows from the visit, so a repeated tool call gets what the first one got. */
export async function verify(
  runner: VisitRunner,
  context: ToolContext,
  claim: Claim,
): Promise<ToolResult & { status: Decision | 'unverified' }> {
  const { site, call, toolCallId } = context;
  try {
    const { before, visit, door } = await runner.decide(context, (...state) => checkClaim(context, claim, ...state));
    if (visit.missed_calls.includes(toolCallId) || !(visit.decision || visit.ended)) {
      const asked = { ...before, asked_for_name: before.asked_for_name && !before.missed_calls.includes(toolCallId) };
      return unverifiedReply(site, asked, visit, lockedOut(site, door.missed).includes('name'));
    }
    return decisionReply(site, call, visit.acting_until ? await runner.waitFor(context, visit) : visit);
  } catch (error) {
    return transferReply(site, call, await runner.failClosed(context, error));
  }
}
