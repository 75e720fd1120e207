import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { offerBytes, takeBytes } from '#libs/bus/bytes.ts';
import { ask } from '#libs/bus/requests.ts';
import { defineFact } from '#libs/contracts/facts.ts';
import { nothing } from '#libs/contracts/fields.ts';
import { replayIn } from '#libs/contracts/parked.ts';
import { defineRpc, defineTool } from '#libs/contracts/requests.ts';
import { prepareRoles } from '#libs/db/roles.ts';
import { defineJob } from './jobs.ts';
import { Service } from './service.ts';

// The services under test borrow knowledge's schema, which nothing else in this world uses.
const world = await worldForFile({
  sites: { a: sampleSite('office'), b: sampleSite('office') },
  only: ['gateway'],
  pace: { retryDelaysMs: [10, 10] },
});
const roles = await prepareRoles(world.env.DATABASE_URL);
const noted = defineFact('thing.noted', { summary: '', publishers: ['knowledge'], data: nothing });
const notes = (id) => world.events.filter((fact) => fact.type === 'thing.noted' && fact.id === id);

async function replica(wire) {
  const service = new Service('knowledge', world.foyer.runtime, roles.knowledge);
  await service.start(wire);
  await world.foyer.runtime.bus.nats.flush();
  onTestFinished(() => service.stop());
  return service;
}

test("a service's role cannot read another's schema", async () => {
  const service = await replica(() => {});
  await expect(service.context('a', 5000).sql.rows`select * from crm.outbox`).rejects.toThrow('permission denied');
});

test('work that passes its deadline is not committed', async () => {
  const slow = defineRpc('knowledge', 'slow', {
    summary: '',
    callers: [],
    request: nothing,
    reply: nothing,
    timeoutMs: 600,
  });
  const job = defineJob('late', nothing);
  let ended = false;
  await replica((service) =>
    service.handle(slow, (context) =>
      context
        .transaction(async (transaction) => {
          transaction.schedule(job, 'late', {});
          await transaction.flush();
          await sleep(context.deadline - Date.now() + 20);
        })
        .finally(() => {
          ended = true;
        }),
    ),
  );
  // A request that is already late when it arrives is not begun.
  while (!ended) await expect(ask(world.bus, slow, {}, { site: 'a' })).rejects.toThrow();
  expect(await world.rows("select from knowledge.jobs where kind = 'late'")).toEqual([]);
});

test.each(['commit', 'rollback'])('a statement that comes after its %s is refused', async (end) => {
  const context = (await replica(() => {})).context('a', 30_000);
  let straggler;
  const work = context.transaction(async ({ sql }) => {
    straggler = () => sql.run`select`;
    if (end === 'rollback') throw new Error('A sibling failed.');
  });
  await Promise.allSettled([work]);
  await expect(straggler()).rejects.toThrow('has ended');
});

test('an included write that fails gives its own error, and nothing is committed', async () => {
  const context = (await replica(() => {})).context('a', 30_000);
  const work = context.transaction(async (transaction) => {
    transaction.schedule(defineJob('doomed', nothing), 'doomed', {});
    transaction.include(transaction.sql.run`select 1 / 0`);
  });
  await expect(work).rejects.toThrow('division by zero');
  expect(await world.rows("select from knowledge.jobs where kind = 'doomed'")).toEqual([]);
});

test('one tool call sent many times to two replicas takes effect once, and always gets the first result', async () => {
  const tool = defineTool('knowledge', 'note', {
    line: 'door',
    summary: '',
    args: nothing,
    result: z.object({ status: z.string() }),
  });
  let runs = 0;
  const wire = (service) =>
    service.tool(tool, (context) =>
      context.once(async (transaction) => {
        transaction.emit(noted, 'once', {});
        return { status: `run ${runs++}`, instruction: '' };
      }),
    );
  await Promise.all([replica(wire), replica(wire)]);
  const request = { call: { id: 'c', web: true, outbound: false }, tool_call_id: 't', args: {} };
  const results = await Promise.all(Array.from({ length: 10 }, () => ask(world.bus, tool, request, { site: 'a' })));
  expect(new Set(results.map(({ status }) => status)).size).toBe(1);
  await expect.poll(() => world.rows('select from knowledge.outbox')).toEqual([]);
  await expect.poll(() => notes('once')).toHaveLength(1);
});

test("a job waits for its time and runs once, and one site's stuck jobs hold up no other's", async () => {
  const job = defineJob('timed', nothing);
  const ran = [];
  let release = () => {};
  const stuck = new Promise((resolve) => {
    release = resolve;
  });
  const wire = (service) =>
    service.job(job, async ({ site }) => (site.id === 'a' ? stuck : ran.push(world.clock.now())));
  const [service] = await Promise.all([replica(wire), replica(wire)]);
  onTestFinished(() => release());
  const at = new Date(world.clock.now().getTime() + 3_600_000);
  await service.context('a', 5000).transaction(async (transaction) => {
    for (let key = 0; key < 100; key++) transaction.schedule(job, String(key), {});
  });
  await service.context('b', 5000).transaction(async (transaction) => transaction.schedule(job, 'b', {}, { at }));
  world.clock.advance(3_600_000);
  await expect.poll(() => world.rows("select from knowledge.jobs where site = 'b'")).toEqual([]);
  expect(ran.map((time) => time >= at)).toEqual([true]);
  release();
  await expect.poll(() => world.rows("select from knowledge.jobs where kind = 'timed'")).toEqual([]);
});

test('work that keeps failing is parked with an alert, and can be replayed', async () => {
  const job = defineJob('fragile', z.string());
  const done = [];
  let broken = true;
  const service = await replica((service) =>
    service.job(job, async (_context, payload) => {
      if (broken) throw new Error('No luck for dana@example.com');
      done.push(payload);
    }),
  );
  await service.context('a', 5000).transaction(async (transaction) => transaction.schedule(job, 'k', 'payload'));
  await expect
    .poll(() => world.events.find((fact) => fact.data.step === 'fragile')?.data)
    .toMatchObject({ kind: 'work_parked', detail: 'No luck for [email]' });

  const { streams } = await jetstreamManager(world.bus.nats);
  const parked = (await streams.getMessage('parked', { last_by_subj: 'parked.a.knowledge' })).json();
  await expect(ask(world.bus, replayIn('knowledge'), parked, { site: 'a' })).rejects.toThrow('No luck for [email]');
  broken = false;
  await ask(world.bus, replayIn('knowledge'), parked, { site: 'a' });
  expect(done).toEqual(['payload']);
});

test('bytes cross the bus whole, and a source that breaks is never taken for complete', async () => {
  const read = async (source) => {
    const chunks = [];
    for await (const chunk of takeBytes(world.bus, offerBytes(world.bus, 'gateway', source))) chunks.push(chunk);
    return Buffer.concat(chunks);
  };
  const large = Buffer.alloc(9 * 2 ** 20, 'abc');
  expect((await read(['', large, '', 'é'])).equals(Buffer.concat([large, Buffer.from('é')]))).toBe(true);
  async function* breaking() {
    yield 'start';
    throw new Error('gone');
  }
  await expect(read(breaking())).rejects.toThrow('cut off');
});

test("a site whose work is stuck in the database leaves connections for another's", async () => {
  const service = await replica(() => {});
  const holder = await world.database.connect();
  await holder.query('select pg_advisory_lock(17)');
  const stuck = Array.from({ length: 40 }, () =>
    service.context('a', 60_000).transaction(({ sql }) => sql.run`select pg_advisory_xact_lock(17)`),
  );
  try {
    expect(await service.context('b', 30_000).sql.run`select`).toBe(1);
    await expect(service.context('a', 200).sql.run`select`).rejects.toThrow('ran out of time');
  } finally {
    holder.release(true);
  }
  expect(await Promise.all(stuck)).toEqual(Array(40).fill(1));
});

test("a site whose poll hangs does not hold up another's", async () => {
  const polls = { a: 0, b: 0 };
  let release;
  const hanging = new Promise((resolve) => {
    release = resolve;
  });
  await replica((service) =>
    service.poll({ name: 'hanging', everyMs: 20 }, async ({ site }) => {
      polls[site.id] += 1;
      if (site.id === 'a') await hanging;
    }),
  );
  onTestFinished(() => release());
  await expect.poll(() => polls.b).toBeGreaterThan(3);
  expect(polls.a).toBe(1);
});
