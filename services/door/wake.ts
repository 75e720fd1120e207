import { RequestError } from '@nats-io/transport-node';
import type { Bus } from '#libs/bus/connection.ts';

// A wake-up carries nothing and decides nothing: whoever waits reads the visit again.
function subjectOf(site: string, callId: string): string {
  return `wake.door.${site}.${callId}`;
}

/** Wakes whoever waits on a visit, on any replica. */
export function wakeWaiters(bus: Bus, site: string, callId: string): void {
  if (!bus.nats.isClosed()) bus.nats.publish(subjectOf(site, callId));
}

/** The same, and false if it is certain that nobody waits. */
export function wakeAndCheck(bus: Bus, site: string, callId: string): Promise<boolean> {
  return bus.nats.request(subjectOf(site, callId), '', { timeout: 1000 }).then(
    () => true,
    (error) => !(error instanceof RequestError && error.isNoResponders()),
  );
}

interface Alarm {
  /** Resolves after `ms`, or at once if there has been a wake-up since the last sleep. */
  sleep(ms: number): Promise<void>;
  close(): void;
}

export function listenForWakeUp(bus: Bus, site: string, callId: string): Alarm {
  let woken = false;
  let resume = (): void => {};
  const subscription = bus.nats.subscribe(subjectOf(site, callId), {
    callback: (error, message) => {
      if (!error) message.respond();
      woken = true;
      resume();
    },
  });
  return {
    async sleep(ms) {
      let timer: NodeJS.Timeout | undefined;
      if (!woken)
        await new Promise<void>((resolve) => {
          resume = resolve;
          timer = setTimeout(resolve, ms);
        });
      clearTimeout(timer);
      woken = false;
    },
    close: () => subscription.unsubscribe(),
  };
}
