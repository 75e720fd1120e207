import type { z } from 'zod';
import type { ServiceName } from './service-names.ts';

/** Each stream keeps the subjects that begin with its name. Only `events` is meant for anyone to tail. */
export const STREAMS = ['events', 'reports', 'toollog'] as const;
type StreamName = (typeof STREAMS)[number];

/** Something that happened, named `<noun>.<past tense>`. */
export interface FactType<Name extends string = string, Data extends z.ZodType = z.ZodType> {
  kind: 'fact';
  name: Name;
  stream: StreamName;
  summary: string;
  publishers: readonly ServiceName[];
  data: Data;
}

/** Whom a message concerns, so that erasure can find it without reading its data. */
export interface About {
  call_id?: string;
  customer_id?: string;
}

/** A fact as it travels. */
export interface Fact<Name extends string = string, Data = unknown> extends About {
  /** The same on every delivery. */
  uid: string;
  site: string;
  type: Name;
  /** The id of the noun. */
  id: string;
  at: string;
  data: Data;
}

export type FactOf<Type> = Type extends FactType<infer Name, infer Data> ? Fact<Name, z.output<Data>> : never;

export function defineFact<Name extends `${string}.${string}`, Data extends z.ZodType>(
  name: Name,
  options: { summary: string; publishers: readonly ServiceName[]; data: Data; stream?: StreamName },
): FactType<Name, Data> {
  return { kind: 'fact', name, stream: 'events', ...options };
}

export function factSubject(type: FactType, site: string, id: string): string {
  return type.stream === 'events' ? `events.${site}.${type.name}.${id}` : `${type.stream}.${site}.${id}`;
}

/** A durable reader of some facts from one stream. */
export interface Consumer<Type extends FactType = FactType> {
  kind: 'consumer';
  service: ServiceName;
  name: string;
  stream: StreamName;
  types: [Type, ...Type[]];
  /** How many facts one replica works on at once. */
  concurrency: number;
  /** Nobody waits for these facts, so they are taken in bunches that can share their work, and give way to calls. */
  unhurried?: boolean;
  /** How long one attempt may take. */
  timeoutMs: number;
  /** What it does, in words for the owner, such as "Storing a call". */
  task?: string;
}

// A bunch is read in one turn of the event loop, so a larger one would make callers wait.
const IN_BUNCHES = { unhurried: true, concurrency: 32 };

export function defineConsumer<Types extends [FactType, ...FactType[]]>(
  service: ServiceName,
  purpose: string,
  types: Types,
  options: Partial<Pick<Consumer, 'concurrency' | 'unhurried' | 'timeoutMs' | 'task'>> = {},
): Consumer<Types[number]> {
  const name = `${service}-${purpose}`;
  return {
    kind: 'consumer',
    service,
    name,
    stream: types[0].stream,
    types,
    concurrency: 16,
    timeoutMs: 20_000,
    ...((options.unhurried ?? types[0].stream === 'reports') && IN_BUNCHES),
    ...options,
  };
}
