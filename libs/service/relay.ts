import { setTimeout as sleep } from 'node:timers/promises';
import { publish } from '#libs/bus/publish.ts';
import { takeFromOutbox } from '#libs/db/outbox.ts';
import { Loop, type Tasks } from './background.ts';
import type { ServiceHost } from './context.ts';

const BATCH = 500;
// Under load, a short rest gathers many commits' facts into one transaction.
const REST_MS = 50;

/** Moves the outbox to JetStream: at once after a commit, and every few ticks for what a crash left behind. */
export function startRelay(host: ServiceHost, tasks: Tasks): Loop {
  const loop: Loop = new Loop(tasks, host.runtime.pace.tickMs * 5, async () => {
    const sent = await host.database.transaction(Date.now() + 10_000, async (sql) => {
      const facts = await takeFromOutbox(sql, BATCH);
      await Promise.all(facts.map((fact) => publish(host.runtime.bus, fact)));
      return facts.length;
    });
    if (sent === BATCH) loop.wake();
    else if (sent > 0) await sleep(REST_MS);
  });
  return loop;
}
