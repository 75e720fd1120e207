import { expect } from 'vitest';
import type { World } from '#infra/world/world.ts';
import { readBacklog } from '#libs/bus/backlog.ts';
import { CONSUMERS } from '#libs/contracts/registry.ts';
import { hasDatabase, SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';

/** In the order in which work flows: a job or an outbox row is gone only once its fact is in a stream. */
async function workOf(world: World, services: readonly ServiceName[]): Promise<string[]> {
  const statements = services
    .filter(hasDatabase)
    .flatMap((service) => [
      `select '${service} ' || kind as name from ${service}.jobs where due_at <= $1`,
      `select '${service} outbox' from ${service}.outbox`,
    ]);
  const rows =
    statements.length > 0 ? await world.rows<{ name: string }>(statements.join(' union '), [world.clock.now()]) : [];
  const { consumers } = await readBacklog(world.bus);
  const behind = CONSUMERS.filter(({ service, name }) => services.includes(service) && consumers[name]);
  return [...rows, ...behind].map(({ name }) => name);
}

/**
 * Waits until these services, or all, have no fact to send or read and no job due, so that a test can show what did
 * not happen.
 */
export async function settle(world: World, ...named: ServiceName[]): Promise<void> {
  const services = named.length > 0 ? named : SERVICE_NAMES;
  // Twice over, as work may pass to a place that has just been looked at.
  await expect.poll(async () => [...(await workOf(world, services)), ...(await workOf(world, services))]).toEqual([]);
}
