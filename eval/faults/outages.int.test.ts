import { once } from 'node:events';
import { request } from 'node:http';
import { PassThrough } from 'node:stream';
import { json } from 'node:stream/consumers';
import pg from 'pg';
import { afterAll, describe, expect, test } from 'vitest';
import { sampleSite } from '#eval/testing/sample-site.ts';
import { eventually } from '#infra/world/eventually.ts';
import { World } from '#infra/world/world.ts';
import { offerBytes, takeBytes } from '#libs/bus/bytes.ts';
import { CALLBOX } from '../door/doorstep.ts';
import { Rig } from './rig.ts';
import { kill, pause } from './saboteur.ts';

// The rig's servers can be signalled, which those of an ordinary world cannot.
const rig = new Rig();
await rig.start();
const servers = { NATS: rig.nats[0], Postgres: rig.postgres };
const lent = ({ url }) => ({ url, stop: async () => {} });
const sites = { green: sampleSite('greenscape'), office: sampleSite('office') };
const pace = { retryDelaysMs: Array(600).fill(200), tickMs: 250, longestPollMs: 60_000 };
const world = await new World({ sites, pace }, lent(servers.NATS), lent(servers.Postgres)).start();
afterAll(() => world.stop().finally(() => rig.stop()));

const answers = () =>
  Promise.all([
    world.call('green', 'reception', { from: '+17275550142' }).answer(),
    world.call('office', 'door', { from: CALLBOX }).answer(),
  ]);
const served = () => expect.poll(answers, { timeout: 80_000 }).toMatchObject([{ assistant: {} }, { assistant: {} }]);

/** Each begins an outage, and gives the function that ends it. */
const outages = {
  paused: pause,
  stopped: async (server) => {
    await server.process.stop();
    return () => server.process.start();
  },
  killed: (server) => {
    process.kill(server.process.pid, 'SIGKILL');
    return outages.stopped(server);
  },
};

describe.each(Object.keys(servers))('with %s', (name) => {
  test.each(Object.keys(outages))('%s, both lines go to the office until it is back', async (outage) => {
    await served();
    const end = await outages[outage](servers[name]);
    const office = { destination: { number: '+17275550100' } };
    try {
      expect(await answers()).toMatchObject([office, office]);
    } finally {
      await end();
    }
    await served();
  });
});

test('consumers resume after NATS is killed', async () => {
  await kill(servers.NATS);
  const call = world.call('green', 'reception');
  await eventually(() => call.end());
  for (const table of ['crm.calls', 'compliance.consents']) {
    const stored = () => world.rows(`select from ${table} where call_id = $1`, [call.id]);
    await expect.poll(stored, { timeout: 80_000 }).toHaveLength(1);
  }
});

test('an import that loses NATS answers while it is still away, with what was stored, and can be repeated', async () => {
  await served();
  const rows = Array.from({ length: 6000 }, (_, at) => `Pat Import,importer.number.${at}@example.com\n`);
  const file = `name,email\n${rows.join('')}`;
  const stored = async () => (await world.rows("select from identity.customers where name = 'Pat Import'")).length;
  const upload = request(`${world.url}/api/sites/green/customers/import`, {
    method: 'POST',
    headers: { authorization: `Bearer ${world.adminToken}`, 'content-type': 'text/csv' },
  }).on('error', () => {});
  const answered = once(upload, 'response');
  // The upload never ends, so the import is still under way when NATS dies.
  upload.write(file);
  await expect.poll(stored, { timeout: 80_000 }).toBeGreaterThanOrEqual(5000);

  // Whoever reads a file gives up too, or they would hold up a stop.
  const reading = takeBytes(world.bus, offerBytes(world.bus, 'gateway', new PassThrough()))
    .next()
    .catch(String);

  const end = await outages.killed(servers.NATS);
  const [[reply], read] = await Promise.all([answered, reading]).finally(end);
  expect(read).toMatch('connection to NATS was lost');
  const { message } = await json(reply);
  upload.destroy();
  expect([reply.statusCode, message]).toEqual([
    504,
    expect.stringMatching(/lost its connection to NATS.*again is safe/),
  ]);
  expect(await stored()).toBeGreaterThanOrEqual(Number(/first (\d+) rows/.exec(message)[1]));

  await served();
  await world.api('POST', 'green/customers/import', file);
  expect(await stored()).toBe(rows.length);
});

test('Postgres comes back after kill -9, although a busy backend outlives it', async () => {
  const client = new pg.Client(servers.Postgres.url).on('error', () => {});
  await client.connect();
  // It never waits, and so never notices that its server has died. The limit ends it should this test fail.
  await client.query("set statement_timeout = '150s'");
  const busy = client.query('do $$ begin loop end loop; end $$').catch((error) => error.message);
  const running = () => world.rows("select from pg_stat_activity where query like 'do %' and state = 'active'");
  await expect.poll(running).toHaveLength(1);

  await kill(servers.Postgres);
  await served();
  expect(await busy).toMatch(/Connection terminated|ECONNRESET/);
});
