import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { type About, type Fact, type FactType, factSubject } from '#libs/contracts/facts.ts';
import type { ParkedWork } from '#libs/contracts/parked.ts';
import type { Bus } from './connection.ts';
import { isSuspect, store } from './storage.ts';
import { PARKED_STREAM } from './streams.ts';
import { endOfTurn } from './turn.ts';

export interface Outgoing {
  subject: string;
  fact: Fact;
}

export function composeFact<Data extends z.ZodType>(
  type: FactType<string, Data>,
  fields: About & { site: string; id: string; at: Date; data: z.input<Data> },
): Outgoing {
  const fact = { uid: randomUUID(), type: type.name, ...fields, at: fields.at.toISOString() };
  return { subject: factSubject(type, fields.site, fields.id), fact };
}

/** Resolves once JetStream has stored the fact. A repeat within a minute is dropped. */
export async function publish(bus: Bus, { subject, fact }: Outgoing): Promise<void> {
  await endOfTurn();
  await store(bus, subject, JSON.stringify(fact), fact.uid);
}

/** For facts that may be lost in an outage, and must not make a caller wait. */
export function publishUnconfirmed(bus: Bus, { subject, fact }: Outgoing): void {
  endOfTurn()
    .then(() => bus.connected && !isSuspect(bus, subject) && bus.nats.publish(subject, JSON.stringify(fact)))
    .catch(() => {});
}

export async function park(bus: Bus, work: ParkedWork): Promise<void> {
  await store(bus, `${PARKED_STREAM}.${work.site}.${work.service}`, JSON.stringify(work));
}
