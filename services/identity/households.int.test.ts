import { describe, expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { DAY_MS } from '#libs/time/zone.ts';

const world = await worldForFile({
  sites: { green: sampleSite('greenscape', { reception: { crews: 30 } }) },
  only: ['gateway', 'settings', 'identity', 'calendar', 'crm'],
});

let count = 0;
const newNumber = () => `+1813555${String(1000 + count++)}`;
const call = (from, options) => world.call('green', 'reception', { from, ...options });
const add = (name, phone = newNumber(), more = {}) => world.api('POST', 'green/customers', { name, phone, ...more });
const read = ({ id }) => world.api('GET', `green/customers/${id}`);
const holders = async (phone) => (await world.api('GET', `green/customers?q=${phone.slice(2)}`)).items.reverse();
const names = async (phone) => (await holders(phone)).map(({ name }) => name);
const bookingsOf = async ({ id }) => (await world.api('GET', `green/appointments?customer_id=${id}`)).items;
const prompt = async (from) => JSON.stringify((await call(from).answer()).assistant.model.messages);

async function book(line, args = {}) {
  const { slots } = await line.tool('check_availability', { when: 'next week', service: 'Design call' });
  return line.tool('book_event', { slot_id: slots[0].slot_id, ...args });
}

describe('a household', () => {
  test("a wife on her husband's phone is a second person, and he keeps his name and his recognition", async () => {
    const greg = await add('Greg Hall');
    const line = call(greg.phone);
    expect(await line.tool('create_client', { full_name: 'Amy Hall' })).toMatchObject({ status: 'created' });
    expect(await book(line)).toMatchObject({ status: 'booked', for: 'Amy Hall' });
    await line.tool('update_client', { full_name: 'Amy Hall' });
    expect(await names(greg.phone)).toEqual(['Greg Hall', 'Amy Hall']);
    expect(await bookingsOf(greg)).toEqual([]);
    expect(await call(greg.phone).tool('client_lookup')).toMatchObject({ name: 'Greg Hall' });
    expect(await call(greg.phone).tool('update_client', { full_name: 'Amy Hall' })).toMatchObject({ name: 'Amy Hall' });
    expect(await names(greg.phone)).toEqual(['Greg Hall', 'Amy Hall']);
  });

  test('once a caller has given a name that fits nobody, nothing is booked for the holder', async () => {
    const greg = await add('Greg Hall');
    const line = call(greg.phone);
    expect(await line.tool('client_lookup', { name: 'Amy Hall' })).toMatchObject({ status: 'unknown' });
    expect(await book(line)).toMatchObject({ status: 'unidentified' });
    expect(await book(line, { name: 'Amy Hall' })).toMatchObject({ status: 'booked', for: 'Amy Hall' });
  });

  test('create_client and book_event in one request run in order', async () => {
    const line = call(newNumber());
    const { slots } = await line.tool('check_availability', { when: 'next week', service: 'Design call' });
    const results = await line.tools(
      { name: 'create_client', args: { full_name: 'Ola Order' } },
      { name: 'book_event', args: { slot_id: slots[0].slot_id } },
    );
    expect(results).toMatchObject([{ status: 'created' }, { status: 'booked' }]);
  });

  test('a parent books two children into one time, and hears of both on the next call', async () => {
    const dan = await add('Dan Ortiz');
    const line = call(dan.phone);
    const { slots } = await line.tool('check_availability', { when: 'next week', service: 'Design call' });
    for (const name of ['Lucy Ortiz', 'Max Ortiz'])
      expect(await line.tool('book_event', { slot_id: slots[0].slot_id, name })).toMatchObject({ for: name });
    expect(await prompt(dan.phone)).toContain('Dan Ortiz');
    const { appointments } = await call(dan.phone).tool('event_lookup');
    expect(appointments.map((each) => each.for).sort()).toEqual(['Lucy Ortiz', 'Max Ortiz']);
  });

  test.each([
    'my son',
    'My 8-year-old daughter',
    'for my mother-in-law',
    'wife',
    'Dan’s stepson',
    'Owen (my son)',
    'a friend from work',
    'mi hijo',
    'Mi mamá',
    'hija mayor',
    'la esposa de Dan',
    'para mis nietos',
  ])('the relation "%s" is not taken for a name', async (name) => {
    const dan = await add('Dan Ortiz');
    const line = call(dan.phone);
    const refusal = { status: 'invalid', instruction: expect.stringContaining('first and last name') };
    expect(await book(line, { name })).toMatchObject(refusal);
    for (const tool of ['create_client', 'update_client'])
      expect(await line.tool(tool, { full_name: name })).toMatchObject(refusal);
    expect(await names(dan.phone)).toEqual(['Dan Ortiz']);
    expect(await book(line, { name: 'Owen Ortiz' })).toMatchObject({ status: 'booked', for: 'Owen Ortiz' });
  });

  test.each(['Son Nguyen', 'My Tran', 'Mi Son', 'Ana Nieto de Paz', 'Primo Levi', 'John A Friend', 'My Sonnier'])(
    '%s is a name, and no relation',
    async (name) => {
      expect(await call(newNumber()).tool('create_client', { full_name: name })).toMatchObject({ status: 'created' });
    },
  );

  test("another holder's appointment is told, and can be changed, only once they are named", async () => {
    const dan = await add('Dan Ortiz');
    await add('Lucy Ortiz', dan.phone);
    const { appointment_id } = await book(call(dan.phone), { name: 'Lucy Ortiz' });

    const line = call(dan.phone);
    expect(await line.tool('client_lookup', { name: 'Daniel Ortiz' })).toMatchObject({ name: 'Dan Ortiz' });
    const his = await line.tool('event_lookup');
    expect(his.status).toBe('none');
    expect(JSON.stringify(his)).toMatch(/someone else/i);
    expect(JSON.stringify(his)).not.toMatch(/lucy/i);
    expect(await line.tool('delete_event', { appointment_id })).toMatchObject({ status: 'not_found' });
    expect(await line.tool('event_lookup', { name: 'Lucy' })).toMatchObject({ appointments: [{ appointment_id }] });
    expect(await line.tool('client_lookup', { name: 'Lucy Ortiz' })).toMatchObject({ name: 'Lucy Ortiz' });
    expect(await line.tool('delete_event', { appointment_id })).toMatchObject({ status: 'cancelled' });
    expect(await names(dan.phone)).toEqual(['Dan Ortiz', 'Lucy Ortiz']);
  });

  test('a near name is asked about, and new_person settles it either way', async () => {
    const { phone } = await add('Paul Reed');
    const asked = await book(call(phone), { name: 'Paula Reed' });
    expect(asked.status).toBe('ambiguous');
    expect(JSON.stringify(asked)).not.toContain('Paul ');
    expect(await book(call(phone), { name: 'Paula Reed', new_person: false })).toMatchObject({ for: 'Paul Reed' });
    expect(await book(call(phone), { name: 'Paula Reed', new_person: true })).toMatchObject({ for: 'Paula Reed' });
    expect(await names(phone)).toEqual(['Paul Reed', 'Paula Reed']);
  });

  test('a call that an email identified does not switch', async () => {
    const ann = await add('Ann Lee', newNumber(), { email: 'ann.lee@example.com' });
    await add('Bob Lee', ann.phone);
    const web = call(null, { web: true });
    await web.tool('client_lookup', { email: ann.email, last_four: ann.phone });
    expect(await web.tool('client_lookup', { name: 'Bob Lee' })).toMatchObject({ name: 'Ann Lee' });
    expect(await web.tool('create_client', { full_name: 'Cy Lee' })).toMatchObject({ name: 'Ann Lee' });
    expect(await web.tool('event_lookup', { name: 'Bob Lee' })).toMatchObject({ status: 'unidentified' });
    expect(await book(web, { name: 'Cy Lee' })).toMatchObject({ status: 'unidentified' });
    expect(await names(ann.phone)).toEqual(['Ann Lee', 'Bob Lee']);
  });

  test('a booking needs a way to reach the person', async () => {
    const web = call(null, { web: true });
    expect(await book(web, { name: 'Wes Webb' })).toMatchObject({ status: 'unidentified' });
    await web.tool('create_client', { full_name: 'Wes Webb' });
    expect(await book(web)).toMatchObject({ status: 'unidentified' });
    const phone_number = newNumber();
    expect(await book(web, { phone_number })).toMatchObject({ status: 'booked' });
    expect(await holders(phone_number)).toMatchObject([{ name: 'Wes Webb', unverified_phones: [phone_number] }]);
  });

  test('one call cannot fill the customer list', async () => {
    const line = call(newNumber());
    const statuses = [];
    for (let at = 0; at < 12; at++)
      statuses.push((await line.tool('create_client', { full_name: `Filler ${at}`, new_person: true })).status);
    expect(statuses).toEqual([...Array(10).fill('created'), 'limit', 'limit']);
  });
});

describe('what caller id is worth', () => {
  const proves = async (email, { phone }) =>
    (await call(null, { web: true }).tool('client_lookup', { email, last_four: phone })).status === 'identified';

  test.each([['her@example.com'], [undefined]])('a new email waits for the owner, with %s on file', async (email) => {
    const her = await add('Hera Owner', newNumber(), { email });
    const his = `stranger${count}@example.com`;
    const forged = call(her.phone);
    for (const args of [{ email: his }, { full_name: 'Hera Stranger' }])
      expect(await forged.tool('update_client', args)).toMatchObject({ status: 'requested' });
    await forged.tool('create_client', { full_name: 'Hera Owner', email: his });
    expect(await read(her)).toEqual(her);
    expect([await proves(his, her), email && (await proves(email, her))]).toEqual([false, email && true]);

    const { items } = await world.api('GET', `green/requests?status=open&customer_id=${her.id}`);
    expect(items).toMatchObject([{ summary: `Change their name to Hera Stranger and their email to ${his}` }]);
    expect(await world.api('POST', `green/requests/${items[0].id}/decline`)).toMatchObject({ status: 'declined' });
    expect(await read(her)).toEqual(her);
  });

  test("an email planted on a household's new member verifies only once the owner vouches for it", async () => {
    const greg = await add('Greg Hall');
    await call(greg.phone).tool('create_client', {
      full_name: 'Gregory Hall',
      new_person: true,
      email: 'eve@example.com',
    });
    expect(await proves('eve@example.com', greg)).toBe(false);
    await world.api('PATCH', `green/customers/${(await holders(greg.phone))[1].id}`, { verify_email: true });
    expect(await proves('eve@example.com', greg)).toBe(true);
  });

  test('a caller may correct the customer that this call made, and hears it read back', async () => {
    const line = call(newNumber());
    const created = await line.tool('create_client', { full_name: 'Mia Chen', email: 'mia@example.com' });
    expect(created.said).toBe('I have M I A at example dot com. Is that right?');
    const args = { full_name: 'Mya Chen', email: 'mya@example.com' };
    expect(await line.tool('update_client', args)).toMatchObject({ status: 'updated' });
    const { items } = await world.api('GET', 'green/customers?q=mya@example');
    expect(items).toMatchObject([{ name: 'Mya Chen', email_spoken: true }]);
    const history = await world.api('GET', `green/customers/${items[0].id}/history`);
    expect(history.items).toMatchObject([
      { kind: 'changed', before: { name: 'Mia Chen' }, vapi_call_id: line.id, can_undo: true },
      { kind: 'added', can_undo: false },
    ]);
  });

  test('a caller who is given only as a SIP address is identified', async () => {
    const { phone } = await add('Sip Caller');
    const customer = { sipUri: `sip:${phone}@sip.example.com` };
    const toolCallList = [{ id: 't', function: { name: 'client_lookup', arguments: {} } }];
    const response = await fetch(`${world.url}/vapi/green/reception/tools/client_lookup`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-vapi-secret': world.secret('green', 'reception') },
      body: JSON.stringify({ message: { type: 'tool-calls', call: { id: 'sip', customer }, toolCallList } }),
    });
    expect(JSON.parse((await response.json()).results[0].result)).toMatchObject({ name: 'Sip Caller' });
  });

  test.each(['0000000000', 'sip:anonymous@203.0.113.125'])('two callers from %s are strangers', async (from) => {
    const { appointment_id } = await book(call(from), { name: 'First Caller', phone_number: newNumber() });
    expect(appointment_id).toBeDefined();
    expect(await call(from).tool('delete_event', { appointment_id })).toMatchObject({ status: 'unidentified' });
  });

  test('a number that has been silent for eighteen months tells nothing until a whole name fits', async () => {
    const [old, back, regular, entered] = [
      await add('Olga Old'),
      await add('Bo Back'),
      await add('Reg Ular'),
      await add('En Tered'),
    ];
    world.clock.advance(500 * DAY_MS);
    await call(regular.phone).answer();
    await world.api('PATCH', `green/customers/${entered.id}`, { phone: entered.phone });
    world.clock.advance(60 * DAY_MS);
    for (const { name, phone } of [regular, entered]) expect(await prompt(phone)).toContain(name);

    // Calling does not make it fresh, and neither does its new holder.
    for (const _twice of [1, 2]) expect(await prompt(old.phone)).not.toContain('Olga');
    expect(await call(old.phone).tool('event_lookup')).toMatchObject({ status: 'unidentified' });
    expect(await call(old.phone).tool('client_lookup', { name: 'Olga' })).toMatchObject({ status: 'ambiguous' });
    await book(call(old.phone), { name: 'Nina New' });
    expect(await call(old.phone).tool('client_lookup')).toMatchObject({ name: 'Nina New' });

    expect(await call(back.phone).tool('client_lookup', { name: 'Bo Back' })).toMatchObject({ status: 'identified' });
    expect(await prompt(back.phone)).toContain('Bo Back');
  });
});

describe('the owner', () => {
  const status = async (...request) => (await world.request(...request)).status;

  test('is warned of a shared number, and keeps a name as typed', async () => {
    const first = await add('Greg Hall');
    expect(await add('IBM', first.phone)).toMatchObject({ name: 'IBM', shares_with: [{ id: first.id }] });
  });

  test('gets a conflict for an edit of a merged customer, or of an older revision', async () => {
    const [a, b] = [await add('A Merged'), await add('B Kept')];
    await world.api('POST', `green/customers/${a.id}/merge`, { into: b.id });
    expect(await status('PATCH', `green/customers/${a.id}`, { phones: [a.phone] })).toBe(409);
    expect(await status('PATCH', `green/customers/${b.id}`, { phones: [b.phone], revision: b.revision })).toBe(409);
    expect((await read(b)).phones).toEqual([b.phone, a.phone]);
  });

  test('finds a customer by company, note or other email, and a merge keeps them all', async () => {
    const more = {
      company: 'Quillco',
      notes: 'Has a ferret',
      other_emails: ['ledger@example.com'],
      email: 'q@example.com',
    };
    const quill = await add('Quin Till', '727-555-0171 ext. 214', { ...more, mobile: '727-555-0172' });
    const kept = await add('Quin Till', newNumber(), { email: 'kept@example.com', notes: 'Pays late' });
    await world.api('POST', `green/customers/${quill.id}/merge`, { into: kept.id });
    for (const q of ['quillco', 'ferret', 'ledger@', 'q@example']) {
      expect((await world.api('GET', `green/customers?q=${q}`)).items, q).toMatchObject([
        {
          id: kept.id,
          mobile: '+17275550172',
          extensions: { '+17275550171': '214' },
          notes: 'Pays late\nHas a ferret',
        },
      ]);
    }
  });

  test('undoes a change only while nothing later would be lost, and a spoken number comes back spoken', async () => {
    const [from, spoken] = [newNumber(), newNumber()];
    await call(from).tool('create_client', { full_name: 'Una Done', phone_number: spoken });
    const [una] = await holders(from);
    for (const change of [{ phones: [from] }, { name: 'Una Two' }, { name: 'Una Three' }])
      await world.api('PATCH', `green/customers/${una.id}`, change);
    const [, renamed, dropped] = (await world.api('GET', `green/customers/${una.id}/history`)).items;
    const undo = ({ id }) => status('POST', `green/customers/${una.id}/history/${id}/undo`);
    expect([await undo(renamed), await undo(dropped), await undo(dropped)]).toEqual([409, 200, 409]);
    expect(await read(una)).toMatchObject({ name: 'Una Three', phones: [from, spoken], unverified_phones: [spoken] });
  });
});
