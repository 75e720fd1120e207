import pLimit from 'p-limit';
import { z } from 'zod';
import type { StoredMessages } from '#libs/bus/stored.ts';
import { writeTombstones } from '#libs/contracts/identity.ts';
import { type Person, person as personSchema } from '#libs/contracts/person.ts';
import { CONSUMERS } from '#libs/contracts/registry.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { eraseMessages, findMessages, isInFlight, letDrain } from './messages.ts';
import { gatherCalls, HOLDERS, withCalls } from './people.ts';
import { type Counts, confirmStep, type ErasureRow, findErasure, finishErasure, savePerson } from './sql/erasures.ts';
import { deleteAtVapi } from './vapi.ts';

// Neither job is marked with the person's ids, or the erasure would remove its own work.
export const erasureJob = defineJob('erasure', z.object({ id: z.string() }), 10 * 60_000);
export const sweepJob = defineJob('sweep', personSchema, 5 * 60_000);

/** By then, every request and job that was under way during an erasure has ended. */
const SWEEP_AFTER_MS = 2 * 60_000;
const LONGEST_ATTEMPT_MS = Math.max(...CONSUMERS.map(({ timeoutMs }) => timeoutMs));

type Step = (stored: StoredMessages, context: Context, person: Person) => Promise<Counts>;

async function eraseOwnWork(stored: StoredMessages, context: Context, person: Person): Promise<Counts> {
  await eraseWork(context.sql, context.site.id, person);
  const left = await letDrain(stored, await findMessages(stored, context, person));
  await eraseMessages(stored, context, left);
  return { messages: left.length };
}

async function eraseAtVapi(_stored: StoredMessages, context: Context, { call_ids }: Person): Promise<Counts> {
  if (!context.site.vapi.api_key) return {};
  const deleted = await pLimit(4).map(call_ids, (id) => deleteAtVapi(context, id));
  return { vapi_calls: deleted.filter(Boolean).length };
}

const { identity, ...services } = Object.fromEntries(
  HOLDERS.map(({ name, erase }): [string, Step] => [name, (_stored, context, person) => context.ask(erase, person)]),
);

/** A stage's steps run together, and all must be confirmed before the next. identity is asked about the rest, so goes last. */
const LOCAL_STAGES: Record<string, Step>[] = [services, { identity: identity as Step }, { compliance: eraseOwnWork }];
const STAGES = [...LOCAL_STAGES, { vapi: eraseAtVapi }];
export const STEP_NAMES = ['tombstones', ...STAGES.flatMap(Object.keys)];

export function totalOf({ confirmed }: Pick<ErasureRow, 'confirmed'>): Counts {
  const total: Counts = {};
  for (const [what, count] of Object.values(confirmed).flatMap(Object.entries))
    total[what] = (total[what] ?? 0) + count;
  return total;
}

/** One service that is down keeps no other from its part. */
async function allOf(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

/**
 * Writes the tombstones, and waits until no consumer that read them too early can still write: either its fact has
 * left the stream, or we delete the fact and wait out the longest that an attempt may take.
 */
async function fence(stored: StoredMessages, context: Context, id: string, named: Person): Promise<Person> {
  const { sql, site } = context;
  let person = await gatherCalls(context, named);
  await context.ask(writeTombstones, person);
  const messages = await findMessages(stored, context, person);
  const reportedCalls = messages.flatMap(({ report }) => report?.data.call.id ?? []);
  const left = await letDrain(stored, messages);

  // Those consumers may have stored calls that were unknown a moment ago.
  person = await gatherCalls(context, withCalls(person, reportedCalls));
  await context.ask(writeTombstones, person);
  const stuck = left.filter(isInFlight);
  const settled = new Date(context.within(0).now.getTime() + LONGEST_ATTEMPT_MS);
  await savePerson(sql, site.id, id, person, stuck.length > 0 ? settled : undefined);
  await eraseMessages(stored, context, left);
  if (stuck.length > 0) throw new RetryLater(LONGEST_ATTEMPT_MS);
  await confirmStep(sql, site.id, id, 'tombstones', {});
  return person;
}

/** Takes an erasure on from wherever it stopped. */
export async function runErasure(stored: StoredMessages, context: Context, id: string): Promise<void> {
  const { sql, site, now } = context;
  const row = await findErasure(sql, site.id, id);
  if (!row?.person) return;
  if (row.not_before && row.not_before > now) throw new RetryLater(row.not_before.getTime() - now.getTime());

  const person = row.confirmed.tombstones ? row.person : await fence(stored, context, id, row.person);
  for (const stage of STAGES) {
    const steps = Object.entries(stage).filter(([name]) => !row.confirmed[name]);
    await allOf(
      steps.map(async ([name, step]) => confirmStep(sql, site.id, id, name, await step(stored, context, person))),
    );
  }

  const counts = totalOf((await findErasure(sql, site.id, id)) as ErasureRow);
  const heldAnything = person.customer_id || Object.values(counts).some((count) => count > 0);
  await context.transaction(async (transaction) => {
    await finishErasure(transaction.sql, site.id, {
      id,
      status: heldAnything ? 'done' : 'already_anonymized',
      left_at_vapi: site.vapi.api_key ? [] : person.call_ids,
      finished_at: context.within(0).now,
    });
    scheduleSweep(transaction, id, person, new Date(now.getTime() + SWEEP_AFTER_MS));
  });
}

/** A sweep knows ids only. A number or a name would outlive the erasure here, and might be someone new by then. */
export function scheduleSweep(
  transaction: Transaction,
  key: string,
  { customer_id, call_ids }: Person,
  at?: Date,
): void {
  transaction.schedule(sweepJob, key, { customer_id, call_ids, phones: [] }, { at, call_id: undefined });
}

/** Removes what a call that was live during an erasure wrote after it. */
export async function sweep(stored: StoredMessages, context: Context, person: Person): Promise<void> {
  for (const stage of LOCAL_STAGES) await allOf(Object.values(stage).map((step) => step(stored, context, person)));
}
