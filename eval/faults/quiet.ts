import { setTimeout as sleep } from 'node:timers/promises';
import { type ConsumerInfo, jetstreamManager } from '@nats-io/jetstream';
import { eventually } from '#infra/world/eventually.ts';
import { ACK_WAIT_MS, PARKED_STREAM } from '#libs/bus/streams.ts';
import { STREAMS } from '#libs/contracts/facts.ts';
import { hasDatabase, SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import type { Rig } from './rig.ts';

export interface Activity {
  /** Jobs, and facts that have yet to be sent or delivered. */
  unfinished: string[];
  unacknowledged: number;
  deliveries: number;
  parked: number;
}

const WORK = SERVICE_NAMES.filter(hasDatabase).flatMap((service) => [
  `select '${service} outbox' as name, count(*) from ${service}.outbox`,
  `select '${service} ' || kind, count(*) from ${service}.jobs where attempts > 0 or due_at <= now() group by kind`,
]);

async function readActivity(rig: Rig): Promise<Activity> {
  const manager = await jetstreamManager(rig.bus.nats, { checkAPI: false });
  const consumers = (await Promise.all(STREAMS.map((stream) => manager.consumers.list(stream).next()))).flat();
  const total = (of: (consumer: ConsumerInfo) => number): number => consumers.reduce((sum, each) => sum + of(each), 0);
  const work = await rig.rows<{ name: string; count: number }>(WORK.join(' union all '));
  return {
    unfinished: [...consumers.map(({ name, num_pending }) => ({ name, count: num_pending })), ...work]
      .filter(({ count }) => count > 0)
      .map(({ name, count }) => `${name} has ${count} unfinished`),
    unacknowledged: total(({ num_ack_pending }) => num_ack_pending),
    deliveries: total(({ delivered }) => delivered.consumer_seq),
    parked: (await manager.streams.info(PARKED_STREAM)).state.messages,
  };
}

/**
 * Waits until nothing is unfinished and nothing moves. Unacknowledged facts are waited for only until NATS would have
 * sent them again: after a kill, NATS may forget an acknowledgement of a message that it has already deleted.
 */
export async function waitForQuiet(rig: Rig, limit: number): Promise<Activity> {
  let stillSince = Date.now();
  let deliveries = -1;
  while (true) {
    const activity = await eventually(() => readActivity(rig));
    if (activity.unfinished.length > 0 || activity.deliveries !== deliveries) stillSince = Date.now();
    deliveries = activity.deliveries;
    const neededMs = activity.unacknowledged > 0 ? ACK_WAIT_MS + 1000 : 500;
    if (Date.now() - stillSince > neededMs || Date.now() > limit) return activity;
    await sleep(200);
  }
}
