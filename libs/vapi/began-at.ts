import type { callEnded } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';

/** When a reported call began, as near as is known. It tells an erased person's old calls from their new ones. */
export function beganAt({ data, at }: FactOf<typeof callEnded>): Date {
  return data.started_at ?? data.ended_at ?? new Date(at);
}
