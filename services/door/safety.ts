import type { ToolResult } from '#libs/contracts/requests.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { teamNotice } from './change-visit.ts';
import { rosterAt } from './roster.ts';
import { transferReply } from './rules/replies.ts';
import { masked } from './rules/verify.ts';
import { transfer } from './rules/visit.ts';
import type { VisitRunner } from './visit-runner.ts';

const TITLE = 'Someone at the door may be in danger';
const NO_DETAILS = 'Check the door now.';

async function raiseConcern(runner: VisitRunner, context: ToolContext, details?: string): Promise<boolean> {
  const { visit } = await runner.decide(context, async (before, door, transaction) => {
    if (before.concern !== null) return before;
    const roster = await rosterAt(context, transaction.sql, door.version);
    // A call that has ended may have been erased, so its words are not kept.
    const concern = details && !before.ended ? masked(roster, details, before.at) : NO_DETAILS;
    transaction.notify(teamNotice(TITLE, concern, true));
    return before.ended ? { ...before, concern } : transfer({ ...before, concern }, 'safety', context.now);
  });
  return (await runner.waitFor(context, visit)).transferred;
}

/** Never opens the door, or saying so would be the way in. */
export async function reportConcern(
  runner: VisitRunner,
  context: ToolContext,
  { details }: { details?: string },
): Promise<ToolResult & { status: 'transfer' }> {
  const { ringEmergency } = context.phrases.door;
  const transferred = await raiseConcern(runner, context, details).catch(async (error) => {
    // Without the database the visitor's words cannot be masked, but the team can still be told.
    const notice = teamNotice(TITLE, 'They are being put through to the office.', true);
    context.notify(notice).catch((err) => context.log.error({ err }, 'No notice was sent'));
    return runner.failClosed(context, error, ringEmergency);
  });
  const reply = transferReply(context.site, context.call, transferred);
  return transferred ? reply : { ...reply, instruction: `First say: "${ringEmergency}" ${reply.instruction}` };
}
