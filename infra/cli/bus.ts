import { type Backlog, readBacklog } from '#libs/bus/backlog.ts';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { listReplicas, type Replica } from '#libs/bus/presence.ts';
import { readStorage, type Storage } from '#libs/bus/storage.ts';
import { explainUnreachable } from '../unreachable.ts';
import type { DataOptions } from './options.ts';
import { addressOf } from './running.ts';

interface BusState extends Backlog {
  replicas: Replica[];
  storage: Storage;
  server: Bus['nats']['info'];
}

export async function connectToBus(options: DataOptions): Promise<Bus> {
  return connectBus(addressOf(options, 'NATS_URL'), 'command').catch(explainUnreachable('NATS_URL'));
}

export async function readBusState(options: DataOptions): Promise<BusState> {
  const bus = await connectToBus(options);
  try {
    const [replicas, storage] = await Promise.all([listReplicas(bus), readStorage(bus)]);
    const backlog = Object.keys(storage.used).length > 0 ? await readBacklog(bus) : { consumers: {}, parked: 0 };
    return { ...backlog, replicas, storage, server: bus.nats.info };
  } finally {
    await bus.nats.close();
  }
}
