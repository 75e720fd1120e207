import { decide } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { outcomeLine, type Reply } from './messages.ts';

const EXPIRED = 'This request has expired. Your click changed nothing.';

/** A click that decides needs no reply, as the message itself changes. */
export async function click(
  context: Context,
  id: string,
  decision: 'approve' | 'deny',
  by: string,
): Promise<Reply | undefined> {
  try {
    const { result, approval } = await context.ask(decide, { id, decision, by });
    if (result === 'decided') return undefined;
    return { text: result === 'expired' ? EXPIRED : `${outcomeLine(approval)} Your click changed nothing.` };
  } catch (error) {
    if (error instanceof Failure && error.code === 'not_found') return { text: EXPIRED };
    throw error;
  }
}
