import { setTimeout as sleep } from 'node:timers/promises';
import type { Erasure } from '#libs/contracts/compliance.ts';
import { existing } from '#libs/contracts/failure.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { identify, type Someone } from '../people.ts';
import {
  type ErasureRow,
  erasuresBefore,
  findErasure,
  findRunning,
  finishErasure,
  insertErasure,
} from '../sql/erasures.ts';
import { erasureJob, STEP_NAMES } from './job.ts';
import { totalOf } from './steps.ts';

const WAIT_MS = 8000;

function present({ person: _private, ...row }: ErasureRow): Erasure {
  const waiting_for = row.status === 'running' ? STEP_NAMES.filter((name) => !row.confirmed[name]) : [];
  return { ...row, counts: totalOf(Object.values(row.confirmed)), waiting_for, consent_log_retained: true };
}

export async function readErasure({ sql, site }: Context, id: string): Promise<Erasure> {
  const row = existing(await findErasure(sql, site.id, id), 'erasure');
  return present(row);
}

export async function pageOfErasures({ sql, site }: Context, paging: Paging): Promise<Page<Erasure>> {
  const page = await newestFirst('seq', paging, (before, limit) => erasuresBefore(sql, site.id, before, limit));
  return { ...page, items: page.items.map(present) };
}

/** Starts an erasure, or prods the one that is running, and waits a little for its end. */
export async function requestErasure(context: Context, someone: Someone): Promise<Erasure> {
  const { site, actor, now } = context;
  const { person, erased } = await identify(context, someone);
  const id = await context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`erasures/${site.id}`);
    const running = await findRunning(sql, site.id, person);
    const { id } = running ?? (await insertErasure(sql, site.id, person, actor, now));
    if (!running && erased && person.customer_id) {
      await finishErasure(sql, site.id, { id, status: 'already_anonymized', left_at_vapi: [], finished_at: now });
    } else {
      transaction.schedule(erasureJob, id, { id });
    }
    return id;
  });
  const limit = Math.min(Date.now() + WAIT_MS, context.deadline - 1000);
  for (;;) {
    const erasure = await readErasure(context, id);
    if (erasure.status !== 'running' || Date.now() > limit) return erasure;
    await sleep(20);
  }
}
