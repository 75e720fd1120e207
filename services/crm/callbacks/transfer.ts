import { setTimeout as sleep } from 'node:timers/promises';
import type { Transfer } from '#libs/contracts/answer.ts';
import type { HandOver } from '#libs/contracts/crm.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { controlCall } from '#libs/vapi/control.ts';
import { transferTo } from '#libs/vapi/transfer.ts';
import { lookUpCall } from '../lookups.ts';
import type { CallbackRequest } from '../sql/callbacks.ts';
import { claimTransfer, findTransfer, settleTransfer } from '../sql/transfers.ts';
import { promiseCallback, requestFrom } from './promise.ts';
import { isOpen } from './schedule.ts';
import { chooseTeam } from './teams.ts';

type Result = { status: 'transferring' | 'promised'; instruction: string };

const FETCH_MS = 1500;
const COMMAND_MS = 2500;
// A caller who asks again after this long is evidently still with us, whatever Vapi said of the first transfer.
const UNDER_WAY_MS = 20_000;

/** Whether a transfer that another tool call claimed is under way. It waits for one that is being sent. */
async function isUnderWay({ sql, site, call, now }: ToolContext): Promise<boolean> {
  const giveUpAt = Date.now() + COMMAND_MS;
  for (;;) {
    const transfer = await findTransfer(sql, site.id, call.id);
    if (!transfer || now.getTime() - transfer.claimed_at.getTime() > UNDER_WAY_MS) return false;
    if (transfer.state !== 'sending' || Date.now() > giveUpAt) return transfer.state === 'accepted';
    await sleep(50);
  }
}

async function putThrough(context: ToolContext, to: Transfer, fallback: CallbackRequest | undefined): Promise<boolean> {
  const { site, call, now } = context;
  // A tool call over MCP does not carry the control URL.
  const url = call.control_url ?? (await lookUpCall(context, call.id, FETCH_MS))?.control_url;
  if (!url) return false;
  const claimed = await context.transaction(({ sql }) => claimTransfer(sql, site.id, call.id, fallback, now));
  if (!claimed) return isUnderWay(context);
  const command = { do: 'transfer', to, say: "One moment, I'm putting you through." } as const;
  const outcome = await controlCall(site, url, command, AbortSignal.timeout(COMMAND_MS));
  await settleTransfer(context.sql, site.id, call.id, outcome);
  return outcome === 'accepted';
}

/** Transfers the call if the team is there to take it, and otherwise leaves a callback. */
export async function transfer(context: ToolContext, args: HandOver): Promise<Result> {
  const { site, call, now } = context;
  const [stored, fallback] = await Promise.all([context.storedResult<Result>(), requestFrom(context, args)]);
  if (stored) return stored;
  const team = chooseTeam(site, args.team);
  const destination = isOpen(team.staffed, now) ? transferTo(site, call, team.phone) : undefined;
  if (destination && (await putThrough(context, destination, fallback))) {
    return context.once(async () => ({
      status: 'transferring',
      instruction: 'The caller is being put through, and has been told so. Say nothing more.',
    }));
  }
  return promiseCallback(context, fallback, 'Nobody can take the call just now: apologise. ');
}
