import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { World } from '#infra/world/world.ts';
import { composeFact, type Outgoing } from '#libs/bus/publish.ts';
import type { About, FactType } from '#libs/contracts/facts.ts';

/** Publishes a fact as a service would. Gives a function that sends it again, past JetStream's check for repeats. */
export async function publishFact<Data extends z.ZodType>(
  world: World,
  site: string,
  type: FactType<string, Data>,
  data: z.input<Data>,
  fields: About & { id?: string; at?: Date } = {},
): Promise<() => Promise<unknown>> {
  const outgoing: Outgoing = composeFact(type, { site, id: randomUUID(), at: world.clock.now(), ...fields, data });
  const send = (): Promise<unknown> => world.bus.jetstream.publish(outgoing.subject, JSON.stringify(outgoing.fact));
  await send();
  return send;
}
