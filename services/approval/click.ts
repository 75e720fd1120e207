import { decide } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { blockedWarning, type CLICKS, outcomeLine, type Reply } from './messages.ts';

const EXPIRED = 'This request has expired. Your click changed nothing.';
const NOT_OPENED = 'The door did not open. Let the visitor in by hand.';

/** A click that works needs no reply, as the message itself changes. */
export async function click(
  context: Context,
  id: string,
  asked: (typeof CLICKS)[keyof typeof CLICKS],
  by: string,
): Promise<Reply | undefined> {
  try {
    const { result, approval } = await context.ask(decide, { id, ...asked, by });
    if (result === 'blocked') return blockedWarning(approval, context.site);
    if (result === 'decided') return approval.opened === false ? { text: NOT_OPENED } : undefined;
    return { text: result === 'expired' ? EXPIRED : `${outcomeLine(approval)} Your click changed nothing.` };
  } catch (error) {
    if (error instanceof Failure && error.code === 'not_found') return { text: EXPIRED };
    throw error;
  }
}
