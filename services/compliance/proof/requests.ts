import { type ChangeRequest, getRequest, grantRequest, makeRequestedChange } from '#libs/contracts/change-requests.ts';
import type { Context } from '#libs/service/context.ts';

/** The calendar goes first, so that a change which can no longer be made leaves its request open. */
export async function carryOut(
  context: Context,
  { id, status, change }: ChangeRequest,
  { by_code }: { by_code: boolean },
): Promise<ChangeRequest> {
  if (status === 'open' && change.kind !== 'details') await context.ask(makeRequestedChange, change);
  return context.ask(grantRequest, { id, by_code });
}

export async function acceptRequest(context: Context, { id }: { id: string }): Promise<ChangeRequest> {
  return carryOut(context, await context.ask(getRequest, { id }), { by_code: false });
}
