import { setTimeout as sleep } from 'node:timers/promises';
import type { Erasure } from '#libs/contracts/compliance.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { type Doubtful, doubtful, type Person } from '#libs/contracts/person.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { identify, type Someone, withMore } from '../people.ts';
import {
  type ErasureRow,
  erasuresBefore,
  findErasure,
  findRunning,
  finishErasure,
  insertErasure,
  saveLeft,
} from '../sql/erasures.ts';
import { erasureJob, STEP_NAMES } from './job.ts';
import { leftOf, preview, whatStays } from './preview.ts';
import { totalOf } from './steps.ts';

const WAIT_MS = 8000;

function present(context: Context, { person: _private, left_records, ...row }: ErasureRow): Erasure {
  return {
    ...row,
    counts: totalOf(Object.values(row.confirmed)),
    waiting_for: row.status === 'running' ? STEP_NAMES.filter((name) => !row.confirmed[name]) : [],
    left: doubtful.array().parse(left_records ?? []),
    stays: whatStays(context),
    consent_log_retained: true,
  };
}

export async function readErasure(context: Context, id: string): Promise<Erasure> {
  const { sql, site } = context;
  return present(context, existing(await findErasure(sql, site.id, id), 'erasure'));
}

export async function pageOfErasures(context: Context, paging: Paging): Promise<Page<Erasure>> {
  const { sql, site } = context;
  const page = await newestFirst('seq', paging, (before, limit) => erasuresBefore(sql, site.id, before, limit));
  return { ...page, items: page.items.map((row) => present(context, row)) };
}

/** A person with the doubtful records that the owner has said are theirs. */
async function withIncluded(context: Context, someone: Someone, person: Person, include: string[]): Promise<Person> {
  if (include.length === 0) return person;
  const chosen = (await preview(context, someone)).maybe.filter(({ id }) => include.includes(id));
  const stray = include.find((id) => !chosen.some((each) => each.id === id));
  if (stray) throw new Failure('conflict', `${stray} is not among the records that may be theirs. Nothing was erased.`);
  const idsOf = (kind: Doubtful['kind']): string[] => chosen.filter((each) => each.kind === kind).map(({ id }) => id);
  return {
    ...withMore(person, { call_ids: idsOf('call') }),
    named_in: chosen.flatMap(({ id, parts }) => (parts ? [{ id, parts }] : [])),
    phones: [...person.phones, ...idsOf('number')],
  };
}

/** Starts an erasure, or prods the one that is running, and waits a little for its end. */
export async function requestErasure(
  context: Context,
  { include, ...someone }: Someone & { include: string[] },
): Promise<Erasure> {
  const { site, actor, now } = context;
  const { person: named, erased } = await identify(context, someone);
  const person = await withIncluded(context, someone, named, include);
  const leftBefore = erased && named.customer_id ? await leftOf(context, named.customer_id) : undefined;
  const id = await context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`erasures/${site.id}`);
    const running = await findRunning(sql, site.id, person);
    if (running && include.length > 0)
      throw new Failure('conflict', 'Their erasure is still running. Include those records once it is done.');
    const { id } = running ?? (await insertErasure(sql, site.id, person, actor, now));
    const stillLeft = leftBefore?.filter((each) => !include.includes(each.id));
    if (!running && stillLeft) await saveLeft(sql, site.id, id, stillLeft);
    if (!running && stillLeft && include.length === 0) {
      await finishErasure(sql, site.id, { id, status: 'already_anonymized', left_at_vapi: [], finished_at: now });
    } else {
      transaction.schedule(erasureJob, id, { id });
    }
    return id;
  });
  const limit = Math.min(Date.now() + WAIT_MS, context.deadline - 1000);
  for (let waitMs = 5; ; waitMs = Math.min(waitMs + 1, 50)) {
    const erasure = await readErasure(context, id);
    if (erasure.status !== 'running' || Date.now() > limit) return erasure;
    await sleep(waitMs);
  }
}
