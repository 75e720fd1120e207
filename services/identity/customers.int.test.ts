import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import * as identity from '#libs/contracts/identity.ts';

const ids = ['green', 'other', 'search', 'twice', 'large', 'copy', 'jobs', 'command'];
const world = await worldForFile({
  sites: Object.fromEntries(ids.map((id) => [id, sampleSite('greenscape')])),
  only: ['gateway', 'identity'],
});

let count = 0;
const newNumber = () => `+1813555${String(1000 + count++)}`;
const add = (name, details = {}, site = 'green') =>
  world.api('POST', `${site}/customers`, { name, phone: newNumber(), ...details });
const list = async (site, q = '') => (await world.api('GET', `${site}/customers?q=${encodeURIComponent(q)}`)).items;
const status = async (...request) => (await world.request(...request)).status;
const rpc = (declared, data, site = 'green') => ask(world.bus, declared, data, { site });
const callFrom = (from, id = randomUUID()) => ({ id, from, web: false, outbound: false });
const caller = async (from) => (await rpc(identity.whoIsCalling, { call: callFrom(from) })).customer?.id;

/** A moment that is clearly after all that has happened, and before all that follows. */
function moment() {
  world.clock.advance(60_000);
  const now = world.clock.now();
  world.clock.advance(60_000);
  return now;
}

describe('the owner', () => {
  test('finds customers by any part of a name, number, email or address, a page at a time', async () => {
    await add("josé o'brien", { phone: '727-555-0101', email: 'JOB@Example.com', address: '12 Palm St' }, 'search');
    await add('Palmer Lee', {}, 'search');
    for (const q of ['obrien JOSE', '(727) 555-01', '0101', 'job@example', 'palm st'])
      expect(await list('search', q), q).toMatchObject([{ name: "José O'Brien", email: 'job@example.com' }]);
    expect(await list('search', '%')).toEqual([]);
    const first = await world.api('GET', 'search/customers?q=palm&limit=1');
    const second = await world.api('GET', `search/customers?q=palm&limit=1&after=${first.next}`);
    expect([first.items[0].name, second.items[0].name, second.next]).toEqual(['Palmer Lee', "José O'Brien", null]);
  });

  test('is refused bad details, unknown ids and those of another site', async () => {
    const { id } = await add('Ann Lee');
    expect(await status('POST', 'green/customers', { name: 'A', phone: '555' })).toBe(400);
    expect(await status('PATCH', `green/customers/${id}`, { email: 'nope' })).toBe(400);
    expect(await status('GET', 'green/customers/nonsense')).toBe(404);
    expect(await status('GET', `other/customers/${id}`)).toBe(404);
    expect(await status('PATCH', `other/customers/${id}`, { name: 'B' })).toBe(404);
    expect(await status('POST', `other/customers/${id}/merge`, { into: (await add('C', {}, 'other')).id })).toBe(404);
  });

  test('changes which numbers identify, and vouches for a spoken one only on purpose', async () => {
    const [from, spoken] = [newNumber(), newNumber()];
    await world.call('green', 'reception', { from }).tool('create_client', { full_name: 'V V', phone_number: spoken });
    const id = await caller(from);
    await world.api('PATCH', `green/customers/${id}`, { phones: [spoken] });
    expect([await caller(from), await caller(spoken)]).toEqual([undefined, undefined]);
    await world.api('PATCH', `green/customers/${id}`, { verify_phones: [spoken] });
    expect(await caller(spoken)).toBe(id);
  });

  test('merges a duplicate, whose number, live call and id then lead to the one kept', async () => {
    const kept = await add('Dee Double', { address: '1 Elm St' });
    const from = newNumber();
    const call = world.call('green', 'reception', { from });
    await call.tool('create_client', { full_name: 'dee double', email: 'dee@example.com' });
    const [pair] = (await world.api('GET', 'green/customers/duplicates')).items;
    expect(pair).toMatchObject({ reason: 'name', customer: { phone: from }, other: { id: kept.id } });

    const { id } = pair.customer;
    const merge = () => world.api('POST', `green/customers/${id}/merge`, { into: kept.id });
    const merged = await merge();
    expect(merged).toMatchObject({ id: kept.id, phones: [kept.phone, from], email_verified: true });
    expect(await merge()).toEqual(merged);
    expect(await caller(from)).toBe(kept.id);
    expect(await rpc(identity.whoCalled, [{ call: callFrom(undefined, call.id) }])).toMatchObject([
      { customer_id: kept.id },
    ]);
    for (const address of ['1 elm street.', '2 Oak St'])
      await rpc(identity.rememberAddress, { customer_id: id, address });
    expect((await rpc(identity.getContacts, { ids: [id, 'nonsense'] })).contacts).toMatchObject([
      { id, addresses: ['1 Elm St', '2 Oak St'] },
    ]);
    await expect
      .poll(() => world.events.filter(({ type }) => type === 'customer.merged'))
      .toMatchObject([{ id, data: { into: kept.id } }]);
  });

  test('dismisses a pair for good', async () => {
    const both = [await add('Two People', {}, 'other'), await add('Two People', {}, 'other')];
    const pairs = async () => (await world.api('GET', 'other/customers/duplicates')).items;
    await world.api('DELETE', `other/customers/duplicates/${(await pairs())[0].id}`);
    for (const { id } of both) await world.api('PATCH', `other/customers/${id}`, { address: '3 Ash St' });
    expect(await pairs()).toEqual([]);
  });

  test('blocks a number at one site', async () => {
    const blocked = async (site) =>
      (await rpc(identity.whoIsCalling, { call: callFrom('+17275550166') }, site)).blocked;
    await world.api('POST', 'green/blocked-numbers', { phone: '(727) 555-0166', note: 'Sales' });
    expect((await world.api('GET', 'green/blocked-numbers')).items).toMatchObject([{ phone: '+17275550166' }]);
    expect([await blocked('green'), await blocked('other')]).toEqual([true, false]);
    await world.api('DELETE', 'green/blocked-numbers/+17275550166');
    expect(await blocked('green')).toBe(false);
  });
});

describe('an import', () => {
  const file = `Name,Phone,Email,Address,Tags
Ann Lee,727-555-0101,ann@example.com,1 Elm St,
Ann Lee,727-555-0101,,2 Oak St,
Bob Lee,727-555-0101,ann@example.com,,
Ann Lee,727-555-0102,,,
Only Name,,,,
John Smith,,,3 Ash St,
John Smith,,,4 Fir St,
Bad Phone,7.27556E+09,,,
,727-555-0103,,,
`;

  test('reports each row, stores nothing in a dry run, and changes nothing the second time', async () => {
    const summary = {
      rows: 9,
      added: 7,
      updated: 1,
      problems: [{ line: 10, reason: 'There is no name.' }],
      warnings: expect.arrayContaining([{ line: 9, name: 'Bad Phone', reason: expect.stringMatching(/rounded/) }]),
      ignored_columns: ['Tags'],
    };
    const rehearsed = await world.api('POST', 'twice/customers/import?dry_run=true', file);
    expect(rehearsed).toMatchObject(summary);
    expect(rehearsed.preview[0]).toMatchObject({ line: 2, values: { name: 'Ann Lee', phone: '+17275550101' } });
    expect(await list('twice')).toEqual([]);

    expect(await world.api('POST', 'twice/customers/import', file)).toMatchObject(summary);
    const stored = await list('twice');
    expect(stored.at(-1)).toMatchObject({ addresses: ['1 Elm St', '2 Oak St'], email_verified: true });
    expect(await world.api('POST', 'twice/customers/import', file)).toMatchObject({ unchanged: 8 });
    expect(await list('twice')).toEqual(stored);
  });

  test('spans batches, bears running twice at once, and keeps apart namesakes with a stand-in email', async () => {
    const rows = Array.from({ length: 600 }, (_, at) => `P ${at % 300},${at < 500 ? newNumber() : ''},no@example.com`);
    const large = ['name,phone,email', ...rows, rows[0]].join('\n');
    const run = (query = '') => world.api('POST', `large/customers/import${query}`, large);
    const [one, two] = await Promise.all([run(), run()]);
    expect(one.added + two.added).toBe(500);
    expect(await run()).toMatchObject({ unchanged: 601 });
  });

  test('knows an address in another spelling, and keeps the fuller one', async () => {
    const full = '12 Oak Street, Saint Petersburg, FL 33701';
    const addresses = ['1 Elm St, Largo', '2 Ash St, Largo', '12 Oak St, St Pete', full];
    const namesakes = ['name,address', ...addresses.map((address) => `Sam Spelt,"${address}"`)];
    const load = (rows) => world.api('POST', 'other/customers/import', rows.join('\n'));
    expect(await load(namesakes)).toMatchObject({ added: 3, updated: 1 });
    expect(await load([namesakes[0], namesakes[3]])).toMatchObject({ unchanged: 1 });
    expect(await list('other', 'spelt oak')).toMatchObject([{ addresses: [full] }]);
  });

  test('reads what the export writes', async () => {
    const details = { phones: [newNumber()], addresses: ['1 Elm St, Largo', '2 Oak St'], email: 'a@example.com' };
    const { name, phones, addresses, email } = await add('=SUM(A1) "Quote", 🌱', details, 'copy');
    const exported = await (await world.request('GET', 'copy/customers.csv')).text();
    expect(await world.api('POST', 'copy/customers/import', exported)).toMatchObject({ unchanged: 1 });
    await world.api('POST', 'other/customers/import', exported);
    expect(await list('other', phones[0])).toMatchObject([{ name, phones, addresses, email }]);
  });

  test("matches another file's people to one customer or to none", async () => {
    const mary = await add('Mary Smith', { email: 'mary@example.com' }, 'jobs');
    for (const _twice of [1, 2]) await add('John Doe', { email: 'doe@example.com' }, 'jobs');
    const people = [
      { email: 'mary@example.com' },
      { name: 'Mrs Smith', phones: [mary.phone] },
      { name: 'mary smith' },
      { name: 'John Doe' },
      { email: 'doe@example.com' },
      { name: 'New Person', phones: ['+17275550155'] },
    ];
    const match = async (create) =>
      (await rpc(identity.matchCustomers, { people, create }, 'jobs')).matches.map((each) => each?.id ?? null);
    expect(await match(false)).toEqual([mary.id, mary.id, mary.id, null, null, null]);
    const created = await match(true);
    expect(created).toEqual([mary.id, mary.id, mary.id, null, null, (await list('jobs', 'new person'))[0].id]);
    expect(await match(true)).toEqual(created);
  });

  test('works from the command line', async () => {
    writeFileSync(join(world.dir, 'customers.csv'), file);
    const foyer = async (...args) => (await runFoyer(['customers', ...args, '--site', 'command'], { world })).stdout;
    expect(await foyer('import', 'customers.csv')).toMatch(/Row 10 was not taken.*7 added, 1 updated/s);
    expect(await foyer('list', 'bob')).toMatch(/Bob Lee +\+17275550101/);
  });
});

describe('after a call', () => {
  const whoCalled = async (call, at, site) => (await rpc(identity.whoCalled, [{ call, at }], site))[0];
  const ERASED = { customer_id: null, erased: true };
  const STRANGER = { customer_id: null, erased: false };

  async function erase(who) {
    const { person } = await rpc(identity.describePerson, who);
    await rpc(identity.writeTombstones, person);
    return rpc(identity.erasePerson, person);
  }

  test("a number that became shared meanwhile is still its first holder's, and is erased with them", async () => {
    const { id, phone } = await add('First Holder');
    const early = moment();
    const second = await add('Second Holder', { phone });
    expect(await whoCalled(callFrom(phone), early)).toEqual({ customer_id: id, erased: false });
    expect(await whoCalled(callFrom(phone), moment())).toEqual(STRANGER);
    await expect(rpc(identity.describePerson, { phone })).rejects.toThrow(/share that number/);
    expect((await rpc(identity.describePerson, { customer_id: id })).person.phones).toEqual([]);
    await erase({ customer_id: id });
    expect(await whoCalled(callFrom(phone), early)).toEqual(ERASED);
    expect(await whoCalled(callFrom(phone), moment())).toMatchObject({ customer_id: second.id });
  });

  test('erasure leaves no trace, outlasts late reports, and lets the person call again', async () => {
    const from = newNumber();
    const call = world.call('green', 'reception', { from });
    await call.tool('create_client', { full_name: 'Zq Marker', email: 'zq@example.com' });
    const id = await caller(from);
    const duplicate = await add('Zq Marker');
    await world.api('POST', `green/customers/${duplicate.id}/merge`, { into: id });
    const { person } = await rpc(identity.describePerson, { customer_id: duplicate.id });
    expect(person).toMatchObject({ customer_id: id, call_ids: [call.id] });
    expect((await rpc(identity.exportPerson, person)).customers).toMatchObject([{ email: 'zq@example.com' }]);

    const before = moment();
    await rpc(identity.writeTombstones, person);
    expect(await caller(from)).toBeUndefined();
    expect(await erase({ phone: from })).toMatchObject({ customers: 1 });

    for (const { tablename } of await world.rows("select tablename from pg_tables where schemaname = 'identity'"))
      expect(JSON.stringify(await world.rows(`table identity.${tablename}`))).not.toMatch(
        new RegExp(`zq|${from.slice(2)}`, 'i'),
      );
    for (const customer_id of [id, duplicate.id])
      expect(await rpc(identity.describePerson, { customer_id })).toMatchObject({ erased: true });
    await expect(rpc(identity.describePerson, { customer_id: id }, 'other')).rejects.toThrow(/no such customer/);
    expect(await whoCalled(callFrom(undefined, call.id))).toEqual(ERASED);
    expect(await whoCalled(callFrom(from), moment())).toEqual(STRANGER);
    const again = await world.call('green', 'reception', { from }).tool('create_client', { full_name: 'Back Again' });
    expect(again.status).toBe('created');
    expect(await whoCalled(callFrom(from), before)).toEqual(ERASED);
  });

  test('a number that was only spoken points the owner to the file that has it', async () => {
    const phone = newNumber();
    const web = world.call('green', 'reception', { web: true });
    await web.tool('create_client', { full_name: 'Only Spoken', phone_number: phone });
    const [{ id }] = await list('green', 'only spoken');
    await expect(rpc(identity.describePerson, { phone })).rejects.toThrow(`on the file of ${id}`);
  });

  test('someone who never became a customer is erased by number', async () => {
    const phone = newNumber();
    const before = moment();
    expect(await rpc(identity.describePerson, { phone })).toMatchObject({ erased: false });
    await erase({ phone });
    expect(await rpc(identity.describePerson, { phone })).toMatchObject({ erased: true });
    expect(await whoCalled(callFrom(phone), before)).toEqual(ERASED);
    expect(await whoCalled(callFrom(phone), before, 'other')).toEqual(STRANGER);
  });
});
