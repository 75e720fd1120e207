import { z } from 'zod';
import type { SlackSettings } from '#libs/config/sections/slack.ts';
import { type Approval, approvalNotPosted, getApproval } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { safeMessage } from '#libs/logging/log.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { approvalMessage } from './messages.ts';
import { checkClicksCanArrive, type Posted, workspaceOf } from './slack/workspace.ts';
import { addMessage, findMessage } from './sql/messages.ts';

const notPosted = defineProblem(
  'visitor_not_posted',
  ({ why }: { why: string }) => `A visitor's request did not reach Slack. ${why}`,
);

/** Keyed by the approval, so that its post and its update never overlap, whatever order their facts come in. */
export const showApprovalJob = defineJob('show_approval', z.object({ id: z.string() }), {
  task: 'Showing a visitor in Slack',
});

// A rate limit is waited out only if people would still have this long to click.
const TIME_TO_CLICK_MS = 10_000;

export async function queueApproval(context: Context, { id }: { id: string }): Promise<void> {
  if (!context.site.slack) return;
  await context.transaction(async (transaction) => transaction.schedule(showApprovalJob, id, { id }));
}

/** Nothing is given for an approval that has been erased. */
function loadApproval(context: Context, id: string): Promise<Approval | undefined> {
  return context.ask(getApproval, { id }).catch((error) => {
    if (error instanceof Failure && error.code === 'not_found') return undefined;
    throw error;
  });
}

/** A visitor cannot wait for retries: if this fails, the door is told, and puts them through. */
async function postButtons(context: Context, slack: SlackSettings, approval: Approval): Promise<Posted | undefined> {
  try {
    checkClicksCanArrive(slack);
    const posted = await (await workspaceOf(slack)).post(approvalMessage(approval, context.site));
    context.resolve(notPosted);
    return posted;
  } catch (error) {
    const spareMs = approval.expires_at.getTime() - context.now.getTime() - TIME_TO_CLICK_MS;
    if (error instanceof RetryLater && error.delayMs < spareMs) throw error;
    context.raise(notPosted, { why: safeMessage(error) });
    await context.ask(approvalNotPosted, { id: approval.id });
    return undefined;
  }
}

/** Makes Slack show an approval as the door has it now. */
export async function showApproval(context: Context, { id }: { id: string }): Promise<void> {
  const { site, now } = context;
  if (!site.slack) return;
  const [approval, posted] = await Promise.all([loadApproval(context, id), findMessage(context.sql, site.id, id)]);
  if (!approval) return;
  if (posted && approval.outcome) {
    await (await workspaceOf(site.slack)).update(posted, approvalMessage(approval, site));
  } else if (!posted && !approval.outcome && approval.expires_at > now) {
    const message = await postButtons(context, site.slack, approval);
    if (message) await addMessage(context.sql, site.id, id, { ...message, call_id: approval.vapi_call_id }, now);
  }
}
