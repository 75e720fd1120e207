import { jetstreamManager } from '@nats-io/jetstream';
import type { Bus } from './connection.ts';
import { PARKED_STREAM } from './streams.ts';

export interface Backlog {
  /** Facts that each consumer has yet to finish, by its name. */
  consumers: Record<string, number>;
  parked: number;
}

export async function readBacklog(bus: Bus): Promise<Backlog> {
  const manager = await jetstreamManager(bus.nats, { checkAPI: false });
  const streams = await manager.streams.list().next();
  const lists = await Promise.all(streams.map(({ config }) => manager.consumers.list(config.name).next()));
  const durables = lists.flat().filter(({ config }) => config.durable_name);
  return {
    consumers: Object.fromEntries(durables.map((each) => [each.name, each.num_pending + each.num_ack_pending])),
    parked: streams.find(({ config }) => config.name === PARKED_STREAM)?.state.messages ?? 0,
  };
}
