import { randomInt } from 'node:crypto';
import { childrenOf } from '#eval/faults/children.ts';
import type { FakeVapi } from '#infra/fakes/vapi.ts';
import { Installation } from '../installation.ts';
import { fire, latencyOf, openLoop, type Shot } from '../load.ts';
import { benchSite, importCustomers, newName, SERVICE, someWhen } from '../seed.ts';
import { pick, Shots } from '../shots.ts';
import { table, verdict } from '../table.ts';
import { processorMs } from '../usage.ts';

const SITES = 500;
const CALLS_PER_SECOND = 100;
const SECONDS = 30;

type Send = (name: string, shot: Shot) => Promise<string>;

/** Answer, find a time, book it and report. One caller in five is new, and takes a third tool call. */
async function wholeCall(shots: Shots, send: Send): Promise<void> {
  const isNew = randomInt(5) === 0;
  const call = isNew ? shots.stranger() : shots.known();
  const tool = (name: string, args: object, status: string): Promise<string> =>
    send(name, shots.tool(call, name, args, status));
  await send('answer', shots.answer(call));
  const offer = await tool('check_availability', { when: someWhen(), service: SERVICE }, 'available|alternatives');
  const { slot_id } = pick<{ slot_id: string }>(JSON.parse(JSON.parse(offer).results[0].result).slots);
  if (isNew) await tool('create_client', { full_name: newName() }, 'created|identified');
  await tool('book_event', { slot_id }, 'booked|taken');
  await send('report', shots.report(call));
}

/** The processor time of Foyer, NATS and Postgres, and the database's size, once the background work is done. */
async function used(installation: Installation): Promise<number[]> {
  await installation.drained();
  const { rows } = await installation.sql('select pg_database_size(current_database()) / 1024 as kb');
  const foyer = installation.pid;
  const [nats = 0, postgres = 0] = childrenOf(foyer);
  const inPostgres = [postgres, ...childrenOf(postgres)].reduce((sum, pid) => sum + (processorMs(pid) || 0), 0);
  return [processorMs(foyer), processorMs(nats), inPostgres, Number(rows[0].kb)];
}

export async function fleet(vapi: FakeVapi): Promise<void> {
  const ids = Array.from({ length: SITES }, (_, at) => `site-${at}`);
  const content = benchSite(vapi.url, { door: undefined, reception: { crews: 3 } });
  const installation = await new Installation(Object.fromEntries(ids.map((id) => [id, content]))).start();
  try {
    const sites = ids.map((id) => new Shots(installation.running, vapi, id, 200));
    for (const site of sites) await importCustomers(site);

    async function run(perSecond: number, seconds: number): Promise<Record<string, number[]>> {
      const times: Record<string, number[]> = {};
      await openLoop(perSecond, perSecond * seconds, (dueAt) =>
        wholeCall(pick(sites), async (name, shot) => {
          // A call that starts late has already kept its caller waiting.
          const began = name === 'answer' ? dueAt : performance.now();
          const reply = await fire(shot);
          times[name] ??= [];
          times[name].push(performance.now() - began);
          return reply;
        }),
      );
      return times;
    }

    await run(CALLS_PER_SECOND / 2, 20);
    const before = await used(installation);
    const times = await run(CALLS_PER_SECOND, SECONDS);
    const after = await used(installation);
    const row = table(
      `${CALLS_PER_SECOND} whole calls a second over ${SITES} sites`,
      'Route',
      'Requests',
      'p50 in ms',
      'p99',
      'Under 50 ms',
    );
    for (const [name, each] of Object.entries(times)) {
      const { p50, p99 } = latencyOf(each);
      row(name, each.length, p50, p99, verdict(p99 < 50));
    }
    const perCall = after.map((total, at) => (total - (before[at] ?? 0)) / (CALLS_PER_SECOND * SECONDS));
    table('What one whole call uses', 'Foyer, ms of processor', 'NATS', 'Postgres', 'Database, KB')(...perCall);
  } finally {
    await installation.remove();
  }
}
