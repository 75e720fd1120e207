import { z } from 'zod';
import { BackupLedger } from '#libs/backups/ledger.ts';
import type { StoredMessages } from '#libs/bus/stored.ts';
import { writeTombstones } from '#libs/contracts/identity.ts';
import type { Clues, Person } from '#libs/contracts/person.ts';
import { CONSUMERS } from '#libs/contracts/registry.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { gatherCalls, identify, withMore } from '../people.ts';
import { confirmStep, type ErasureRow, findErasure, finishErasure, saveLeft, savePerson } from '../sql/erasures.ts';
import { eraseMessages, findMessages, isInFlight, letDrain } from './messages.ts';
import { asLeft, findRecords } from './preview.ts';
import { inStages, STAGES } from './steps.ts';
import { scheduleSweep } from './sweep.ts';

export const erasureJob = defineJob('erasure', z.object({ id: z.string() }), {
  task: "Erasing a person's data",
  timeoutMs: 10 * MINUTE_MS,
});

export const STEP_NAMES = ['tombstones', ...STAGES.flat().map(({ name }) => name)];

const SWEEP_AFTER_MS = 2 * MINUTE_MS;
const LONGEST_ATTEMPT_MS = Math.max(...CONSUMERS.map(({ timeoutMs }) => timeoutMs));

/** `context.now` is when the job began, which may be minutes ago. */
function fromNow(context: Context, ms: number): Date {
  return new Date(context.clock().getTime() + ms);
}

/**
 * Writes the tombstones, and waits until no consumer that read them too early can still write: either its fact has
 * left the stream, or we delete the fact and wait out the longest that an attempt may take.
 */
async function fence(stored: StoredMessages, context: Context, id: string, named: Person): Promise<Person> {
  const { sql, site } = context;
  const name = named.customer_id && (await identify(context, { id: named.customer_id })).clues.name;
  let person = await gatherCalls(context, named, name);
  await context.ask(writeTombstones, person);
  // Now that the customer is hidden, no more can be merged into them.
  const { merged_ids } = named.customer_id ? (await identify(context, { id: named.customer_id })).person : named;
  person = withMore(person, { merged_ids });
  const messages = await findMessages(stored, context, person);
  const call_ids = messages.flatMap(({ report }) => report?.data.call.id ?? []);
  const left = await letDrain(stored, messages);

  // Those consumers may have stored calls that were unknown a moment ago.
  person = await gatherCalls(context, withMore(person, { call_ids }));
  await context.ask(writeTombstones, person);
  const mustWait = left.some(isInFlight);
  await savePerson(sql, site.id, id, person, mustWait ? fromNow(context, LONGEST_ATTEMPT_MS) : undefined);
  await eraseMessages(stored, context, left);
  if (mustWait) throw new RetryLater(LONGEST_ATTEMPT_MS);
  await confirmStep(sql, site.id, id, 'tombstones', { messages: left.length });
  return person;
}

/** Lists what only may be theirs, while identity still knows their name and numbers. */
async function noteLeft(context: Context, id: string, person: Person): Promise<void> {
  const { customer_id, phones, visitor_name } = person;
  const clues: Clues = customer_id
    ? (await identify(context, { id: customer_id })).clues
    : { name: visitor_name, numbers: phones.map((phone) => ({ phone, link: 'their_number' })) };
  const { maybe } = await findRecords(context, { person, clues });
  await saveLeft(context.sql, context.site.id, id, maybe.filter((each) => !phones.includes(each.id)).map(asLeft));
}

function finish(context: Context, id: string, person: Person): Promise<void> {
  const { site } = context;
  return context.transaction(async (transaction) => {
    const { confirmed } = (await findErasure(transaction.sql, site.id, id)) as ErasureRow;
    const counts = Object.values(confirmed).flatMap(Object.values);
    const heldAnything = !!person.customer_id || counts.some((count) => count > 0);
    await finishErasure(transaction.sql, site.id, {
      id,
      status: heldAnything ? 'done' : 'already_anonymized',
      left_at_vapi: site.vapi.api_key ? [] : person.call_ids,
      finished_at: fromNow(context, 0),
    });
    scheduleSweep(transaction, id, person, fromNow(context, SWEEP_AFTER_MS));
  });
}

/** Takes an erasure on from wherever it stopped. */
export async function runErasure(stored: StoredMessages, context: Context, id: string): Promise<void> {
  const { sql, site, now } = context;
  const row = await findErasure(sql, site.id, id);
  if (!row?.person) return;
  if (row.not_before && row.not_before > now) throw new RetryLater(row.not_before.getTime() - now.getTime());

  const person = row.confirmed.tombstones ? row.person : await fence(stored, context, id, row.person);
  const untold = await new BackupLedger(context.installation.dataDir).noteErasure(site.id, id, person);
  if (untold.length > 0) context.log.warn({ folders: untold }, 'These backups could not be told of an erasure');
  await inStages(STAGES, async ({ name, erase }) => {
    if (name === 'identity' && !row.left_records) await noteLeft(context, id, person);
    if (!row.confirmed[name]) await confirmStep(sql, site.id, id, name, await erase(context, person, stored));
  });
  await finish(context, id, person);
}
