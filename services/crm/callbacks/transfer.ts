import { setTimeout as sleep } from 'node:timers/promises';
import type { Transfer } from '#libs/contracts/answer.ts';
import type { HandOver } from '#libs/contracts/crm.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { controlCall } from '#libs/vapi/control.ts';
import { asPromptText } from '#libs/vapi/prompt.ts';
import { allowsWarmTransfer, transferTo } from '#libs/vapi/transfer.ts';
import { lookUpCall } from '../lookups.ts';
import type { CallbackRequest } from '../sql/callbacks.ts';
import { claimTransfer, findTransfer, settleTransfer } from '../sql/transfers.ts';
import { type Promised, promiseCallback, promiseOf, requestFrom } from './promise.ts';
import { isOpen } from './schedule.ts';
import { chooseTeam } from './teams.ts';

type Result = Promised | { status: 'transferring'; say: string; instruction: string };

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

/** What is promised here is kept when the call's report shows that the caller was never handed over. */
function warmly(context: ToolContext, fallback: CallbackRequest | undefined): Transfer['warm'] {
  const { site, phrases } = context;
  const next = fallback ? `${promiseOf(context, fallback)} ${phrases.desk.anythingElse}` : phrases.desk.askNumber;
  return {
    introduction: asPromptText(PHRASES[languageAt(site)].desk.introduction(site.name, fallback?.name ?? null)),
    if_unanswered: asPromptText(`${phrases.desk.nobodyAnswered} ${next}`),
  };
}

async function putThrough(context: ToolContext, to: Transfer, fallback: CallbackRequest | undefined): Promise<boolean> {
  const { site, call, now, phrases } = context;
  // A tool call over MCP does not carry the control URL.
  const url = call.control_url ?? (await lookUpCall(context, call.id, FETCH_MS))?.control_url;
  if (!url) return false;
  const warm = allowsWarmTransfer(call.provider) ? warmly(context, fallback) : undefined;
  const claim = { fallback, warm: !!warm, claimed_at: now };
  if (!(await context.transaction(({ sql }) => claimTransfer(sql, site.id, call.id, claim))))
    return isUnderWay(context);
  // The command carries its own words, as Vapi may act on it before it reads the tool's result.
  const command = { do: 'transfer', to: { ...to, warm }, say: phrases.desk.puttingThrough } as const;
  const outcome = await controlCall(site, url, command, AbortSignal.timeout(COMMAND_MS));
  await settleTransfer(context.sql, site.id, call.id, outcome);
  return outcome === 'accepted';
}

/** Transfers the call if the team is there to take it, and otherwise leaves a callback. */
export async function transfer(context: ToolContext, args: HandOver): Promise<Result> {
  const { site, call, now, phrases } = context;
  const team = chooseTeam(site, args.team);
  const [stored, fallback] = await Promise.all([context.storedResult<Result>(), requestFrom(context, args)]);
  if (stored) return stored;
  const to = isOpen(team.staffed, now) ? transferTo(site, call, team.phone) : undefined;
  // An erased call's report is dropped, so nothing that rests on it may be promised.
  if (to && (await putThrough(context, to, fallback?.call_id === call.id ? fallback : undefined))) {
    return context.once(async () => ({
      status: 'transferring',
      say: phrases.desk.pleaseHold,
      instruction: 'If nobody picks up and they then give a number, use request_callback.',
    }));
  }
  return promiseCallback(context, args, fallback, [phrases.desk.nobodyFree]);
}
