import { doorOf } from '#libs/config/sites.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import type { Context } from '#libs/service/context.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { teamNotice } from './change-visit.ts';
import type { DoorNow } from './door-state.ts';
import type { Porter } from './porter.ts';
import { rosterAt } from './roster.ts';
import { passState } from './rules/pass.ts';
import { reasonToTransfer } from './rules/policy.ts';
import { decisionReply, transferReply, unverifiedReply } from './rules/replies.ts';
import { type Claim, screen, tryPasses } from './rules/verify.ts';
import { isOver, transfer, type Visit, withNames } from './rules/visit.ts';
import { lockPasses } from './sql/passes.ts';

const PASSES_PAUSED = teamNotice(
  'Too many wrong guesses at the door',
  'Words, names and PINs will not open it for up to an hour. Visitors can still ask the team.',
  true,
);

function missesLeft({ site }: Context, door: DoorNow): number {
  return doorOf(site).misses_per_hour - door.misses_last_hour;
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
  const { visit: screened, tries } = screen(before, roster, claim, missesLeft(context, door));
  const candidates = tries.flat().length > 0 ? await lockPasses(sql, site.id, tries.flat()) : [];
  const good = candidates.filter(
    (pass) => passState(pass, now, site.timezone) === 'live' && (door.state === 'answering' || pass.after_hours),
  );
  const visit = tryPasses(screened, roster, tries, good, now);

  const misses = visit.misses - before.misses;
  if (misses > 0 && misses === missesLeft(context, door)) transaction.notify(PASSES_PAUSED);
  return misses > 0 && !visit.decision ? { ...visit, missed_calls: [...visit.missed_calls, toolCallId] } : visit;
}

/** The reply follows from the visit, so a repeated tool call gets what the first one got. */
export async function verify(
  porter: Porter,
  context: ToolContext,
  claim: Claim,
): Promise<ToolResult & { status: Decision | 'unverified' }> {
  const { site, call, toolCallId } = context;
  try {
    const { before, visit, door } = await porter.decide(context, call, (...state) =>
      checkClaim(context, claim, ...state),
    );
    if (visit.missed_calls.includes(toolCallId) || !(visit.decision || visit.ended))
      return unverifiedReply(visit, missesLeft(context, door) <= visit.misses - before.misses);
    return decisionReply(site, call, visit.acting_until ? await porter.waitFor(context, call, visit) : visit);
  } catch (error) {
    return transferReply(site, call, await porter.failClosed(context, call, error));
  }
}
