import { jetstreamManager } from '@nats-io/jetstream';
import { expect } from 'vitest';
import { CONSUMERS } from '#libs/contracts/registry.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import type { World } from '../world/world.ts';

/** Waits until these services have no fact to send or read and no job due, so that a test can show what did not happen. */
export async function settle(world: World, ...services: ServiceName[]): Promise<void> {
  const { consumers } = await jetstreamManager(world.bus.nats);
  async function workOf(service: ServiceName): Promise<number> {
    let work = 0;
    for (const { stream, name } of CONSUMERS.filter((consumer) => consumer.service === service)) {
      const { num_pending, num_ack_pending } = await consumers.info(stream, name);
      work += num_pending + num_ack_pending;
    }
    const statement = `select from ${service}.jobs where due_at <= $1 union all select from ${service}.outbox`;
    return work + (await world.rows(statement, [world.clock.now()])).length;
  }
  // Twice over, as work may pass to a service that has just been looked at.
  const work = async (): Promise<number> => {
    for (const service of [...services, ...services]) if (await workOf(service)) return 1;
    return 0;
  };
  await expect.poll(work).toBe(0);
}
