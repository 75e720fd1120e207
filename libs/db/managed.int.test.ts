import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ManagedPostgres } from '#eval/testing/managed-postgres.ts';
import { sampleSite } from '#eval/testing/sample-site.ts';
import { grantReader } from '#infra/readers/reader-role.ts';
import { scratchNats } from '#infra/world/servers.ts';
import { startWorld } from '#infra/world/world.ts';
import { withClient } from './with-client.ts';

const postgres = await new ManagedPostgres().start();
afterAll(() => postgres.stop());

/** Starts Foyer on the database, books on a call, and reads the booking as a BI tool would. */
async function expectToServe(url) {
  const database = Promise.resolve({ url, stop: async () => {} });
  const world = await startWorld({ sites: { green: sampleSite('greenscape') } }, scratchNats(), database);
  onTestFinished(() => world.stop());
  const call = world.call('green', 'reception', { from: '+17275550142' });
  await call.answer();
  await call.tool('create_client', { full_name: 'Dana Reyes' });
  const { slots } = await call.tool('check_availability', { when: 'next week', service: 'Design call' });
  expect(await call.tool('book_event', { slot_id: slots[0].slot_id })).toMatchObject({ status: 'booked' });
  await call.end();
  await expect.poll(async () => (await world.api('GET', 'green/calls')).items).toHaveLength(1);
  const reader = await grantReader(url, 'green');
  expect((await withClient(reader, (client) => client.query('select id from calendar.appointments'))).rowCount).toBe(1);
}

test('Foyer runs through a pooler that wants the project after each role', async () => {
  const url = await postgres.pooled(await postgres.createDatabase('pooled'), 'abcdefghij');
  await expect(withClient(url.replace('.abcdefghij', ''), async () => {})).rejects.toThrow();
  await expectToServe(url);
});

test('sslmode=require encrypts every connection to a server with a private authority', async () => {
  await expectToServe(`${await postgres.createDatabase('private')}?sslmode=require`);
  const ssl =
    "select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid) where datname = 'private' and usename is not null";
  expect(await postgres.query(ssl)).toEqual([{ ssl: true }]);
});

test('a certificate is checked wherever psql would check it', async () => {
  const url = await postgres.createDatabase('checked');
  const outcome = (mode, authority?) =>
    withClient(
      `${url}?sslmode=${mode}${authority ? `&sslrootcert=${join(postgres.dir, authority)}` : ''}`,
      async () => 'connected',
    ).catch(({ message }) => message);
  expect(await outcome('verify-ca', 'ca.crt')).toBe('connected');
  expect(await outcome('require', 'ca.crt')).toBe('connected');
  expect(await outcome('require', 'other-ca.crt')).toMatch('certificate');
  expect(await outcome('verify-full')).toMatch('certificate');
  expect(await outcome('verify-full', 'ca.crt')).toMatch('does not match');
});
