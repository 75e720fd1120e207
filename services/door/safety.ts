import type { ToolResult } from '#libs/contracts/requests.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { teamNotice } from './change-visit.ts';
import { maskSecrets } from './hearing/mask.ts';
import type { Porter } from './porter.ts';
import { rosterAt } from './roster.ts';
import { RING_EMERGENCY, transferReply } from './rules/replies.ts';
import { transfer } from './rules/visit.ts';

const TITLE = 'Someone at the door may be in danger';
const NO_DETAILS = 'Check the door now.';

async function raiseConcern(porter: Porter, context: ToolContext, details?: string): Promise<boolean> {
  const { call } = context;
  const { visit } = await porter.decide(context, call, async (before, door, transaction) => {
    if (before.concern !== null) return before;
    const { passes } = await rosterAt(context, transaction.sql, door.version);
    // A call that has ended may have been erased, so its words are not kept.
    const concern = details && !before.ended ? maskSecrets(details, passes) : NO_DETAILS;
    transaction.notify(teamNotice(TITLE, concern, true));
    return before.ended ? { ...before, concern } : transfer({ ...before, concern }, 'safety', context.now);
  });
  return (await porter.waitFor(context, call, visit)).transferred;
}

/** Never opens the door, or saying so would be the way in. */
export async function reportConcern(
  porter: Porter,
  context: ToolContext,
  { details }: { details?: string },
): Promise<ToolResult & { status: 'transfer' }> {
  const transferred = await raiseConcern(porter, context, details).catch(async (error) => {
    // Without the database the visitor's words cannot be masked, but the team can still be told.
    const notice = teamNotice(TITLE, 'They are being put through to the office.', true);
    context.notify(notice).catch((err) => context.log.error({ err }, 'No notice was sent'));
    return porter.failClosed(context, context.call, error, true);
  });
  const reply = transferReply(context.site, context.call, transferred);
  return transferred ? reply : { ...reply, instruction: `First say: "${RING_EMERGENCY}" ${reply.instruction}` };
}
