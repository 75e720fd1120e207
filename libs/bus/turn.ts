import { setImmediate } from 'node:timers/promises';

let pending: Promise<void> | undefined;

/**
 * Resolves when this turn of the event loop has read all of its input. Messages sent then leave in one write to NATS,
 * and under load the writes cost more than everything else that a request does.
 */
export function endOfTurn(): Promise<void> {
  pending ??= setImmediate().then(() => {
    pending = undefined;
  });
  return pending;
}
