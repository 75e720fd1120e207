import { randomBytes } from 'node:crypto';
import { afterAll, expect, inject, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite } from '#eval/testing/start-world.ts';
import { prepareRoles } from '#libs/db/roles.ts';
import { withClient } from '#libs/db/with-client.ts';
import { scratchNats } from '../world/servers.ts';
import { World } from '../world/world.ts';
import { grantReader, revokeReader } from './reader-role.ts';

const rows = (url, statement) => withClient(url, async (client) => (await client.query(statement)).rows);

// As on a managed Postgres: the administrator owns a database and may create roles, and no more.
const name = `managed_${randomBytes(4).toString('hex')}`;
const server = Object.assign(new URL(inject('templateUrl')), { pathname: 'postgres' }).href;
const urlAs = (username) => Object.assign(new URL(server), { username, password: name, pathname: name }).href;
await rows(server, `create role ${name} login createrole password '${name}'`);
await rows(server, `create database ${name} owner ${name}`);
const admin = urlAs(name);
const database = { url: admin, stop: () => rows(server, `drop database ${name} with (force)`) };

const sites = { green: sampleSite('greenscape'), 'Green-2': sampleSite('greenscape') };
const world = new World({ sites }, await scratchNats(), database);
afterAll(() => world.stop());
await world.start();

const granted = await runFoyer(['database', 'grant', 'green'], { world });
const reader = granted.stdout.trim();
for (const site of Object.keys(sites)) {
  await world.api('POST', `${site}/customers`, { name: `Customer Of ${site}` });
  const call = world.call(site, 'reception');
  await call.answer();
  await call.end();
}

test('every service migrates and works with no superuser, and with row-level security on', async () => {
  expect(granted).toMatchObject({ status: 0, stderr: '' });
  expect(await rows(admin, 'select rolsuper from pg_roles where rolname = current_user')).toEqual([
    { rolsuper: false },
  ]);
  for (const site of Object.keys(sites)) {
    await expect.poll(async () => (await world.api('GET', `${site}/consents`)).items).toHaveLength(1);
  }
});

test('a reader sees one site in every table that it may read', async () => {
  const tables = await rows(
    reader,
    `select distinct table_schema || '.' || table_name as name from information_schema.column_privileges
     where grantee = '${name}_readers'`,
  );
  expect(tables.map((table) => table.name)).toEqual(
    expect.arrayContaining(['identity.customers', 'compliance.consents']),
  );
  const everySite = tables.map((table) => `select site from ${table.name}`).join(' union ');
  expect(await rows(reader, everySite)).toEqual([{ site: 'green' }]);
  expect(await rows(await grantReader(admin, 'Green-2'), everySite)).toEqual([{ site: 'Green-2' }]);
  const asGroup = await withClient(reader, (client) => client.query(`set role ${name}_readers; ${everySite}`));
  expect(asGroup[1].rows).toEqual([]);
});

test('a reader can read nothing private, and write nothing', async () => {
  const privateColumns = await rows(
    admin,
    `select has_column_privilege('${name}_reader_green', attrelid, attnum, 'select') as readable from pg_attribute
     where attnum > 0 and 'private' in (col_description(attrelid, attnum), obj_description(attrelid, 'pg_class'))`,
  );
  expect(new Set(privateColumns.map(({ readable }) => readable))).toEqual(new Set([false]));
  for (const statement of [
    'select link_key from recording.recordings',
    'select * from foyer.roles',
    'begin read write; delete from identity.customers',
  ]) {
    await expect(rows(reader, statement)).rejects.toThrow(/permission denied/);
  }
});

test("a later migration's tables and columns stay hidden until they are judged", async () => {
  const { recording } = await prepareRoles(admin);
  await rows(
    recording,
    `create table notes (site text, body text, pin text); insert into notes values ('green', 'a', '1'), ('other', 'b', '2');
     comment on column notes.pin is 'private';
     create table keys (site text, key text); comment on table keys is 'private';
     create table siteless (body text);
     create view all_notes as select * from notes;
     alter table recordings add token text; comment on column recordings.token is 'private';
     comment on column recordings.sha256 is 'private'`,
  );
  for (const hidden of ['body from recording.notes', 'token from recording.recordings']) {
    await expect(rows(reader, `select ${hidden}`)).rejects.toThrow(/permission denied/);
  }

  await world.restart();
  expect(await rows(reader, 'select body from recording.notes')).toEqual([{ body: 'a' }]);
  for (const hidden of [
    'pin from notes',
    'key from keys',
    'body from siteless',
    'body from all_notes',
    'sha256 from recordings',
  ]) {
    await expect(rows(reader, `set search_path = recording; select ${hidden}`)).rejects.toThrow(/permission denied/);
  }
});

test('any other role sees nothing, and a revoked reader cannot sign in', async () => {
  await rows(admin, `create role ${name}_other login password '${name}'`);
  const readable = await rows(
    urlAs(`${name}_other`),
    `select table_name from information_schema.tables where table_schema not in ('pg_catalog', 'information_schema')`,
  );
  expect(readable).toEqual([]);
  await expect(rows(urlAs(`${name}_other`), 'select from identity.customers')).rejects.toThrow(/permission denied/);

  await revokeReader(admin, 'green');
  await expect(rows(reader, 'select')).rejects.toThrow(/authentication failed/);
});
