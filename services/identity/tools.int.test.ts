import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { DAY_MS } from '#libs/time/zone.ts';

const world = await worldForFile({
  sites: { green: sampleSite('greenscape'), other: sampleSite('greenscape') },
  only: ['gateway', 'identity'],
});

let count = 0;
const newNumber = () => `+1813555${String(1000 + count++)}`;
const call = (from, options = {}) => world.call('green', 'reception', { from, ...options });
const find = async (q) => (await world.api('GET', `green/customers?q=${encodeURIComponent(q)}`)).items;

async function customer(name, phone = newNumber()) {
  const added = await world.api('POST', 'green/customers', { name, phone, email: `${randomUUID()}@example.com` });
  return { ...added, proof: { email: added.email, last_four: phone.slice(-4) } };
}

describe('caller id', () => {
  test('identifies the one holder of a number, tells the model only the name, and writes nothing', async () => {
    const { phone, id } = await customer('Ann Lee');
    const result = await call(phone).tool('client_lookup');
    expect(result).toMatchObject({
      status: 'identified',
      name: 'Ann Lee',
      said: 'Thank you, Ann Lee. How can I help?',
    });
    expect(JSON.stringify(result)).not.toMatch(/@|\d/);
    expect(await world.rows('select from identity.bound_calls where customer_id = $1', [id])).toEqual([]);
  });

  test('does not cross sites, and neither does the email check', async () => {
    const { phone, proof } = await customer('Ann Lee');
    const elsewhere = world.call('other', 'reception', { from: phone });
    expect(await elsewhere.tool('client_lookup')).toMatchObject({ status: 'unknown' });
    expect(await elsewhere.tool('client_lookup', proof)).toMatchObject({ status: 'unknown' });
  });

  test.each([
    ['the office', '+17275550100', {}],
    ['the dialled number', '+17275550199', {}],
    ['the forwarding line', '+17275550177', { forwardedFrom: '+17275550177' }],
    ['a template', '{{customer.number}}', {}],
    ['anonymous', '+266696687', {}],
    ['a placeholder', '0000000000', {}],
    ['a SIP host', 'sip:anonymous@203.0.113.125', {}],
  ])('from %s is no number', async (_what, from, options) => {
    expect(await call(from, options).tool('create_client', { full_name: 'First Caller' })).toMatchObject({
      status: 'created',
    });
    expect(await call(from, options).tool('client_lookup')).toMatchObject({ status: 'verify' });
  });

  test('on a shared number needs the name, and names nobody first', async () => {
    const { phone } = await customer('John Smith');
    await customer('Mary Smith', phone);
    const asking = call(phone);
    const first = await asking.tool('client_lookup');
    expect(first.status).toBe('verify');
    expect(JSON.stringify(first)).not.toMatch(/smith/i);
    expect(await asking.tool('client_lookup', { name: 'Rita Smith' })).toMatchObject({ status: 'unknown' });
    expect(await asking.tool('client_lookup', { name: 'jon smith' })).toMatchObject({ name: 'John Smith' });
    expect(await asking.tool('client_lookup', { name: 'Mary Smith' })).toMatchObject({ name: 'Mary Smith' });
    expect(await call(phone).tool('create_client', { full_name: 'mary smith' })).toMatchObject({
      status: 'identified',
    });
    expect(await call(phone).tool('create_client', { full_name: 'Tom Smith' })).toMatchObject({ status: 'created' });
  });

  test('holds for a call during which the number becomes shared', async () => {
    const { phone } = await customer('John Smith');
    const ongoing = call(phone);
    world.clock.advance(1000);
    await customer('Mary Smith', phone);
    expect(await ongoing.tool('client_lookup')).toMatchObject({ name: 'John Smith' });
    expect(await ongoing.tool('client_lookup', { name: 'Mary Smith' })).toMatchObject({ name: 'Mary Smith' });
    expect(await call(phone).tool('client_lookup')).toMatchObject({ status: 'verify' });
  });

  test('is not replaced by a spoken number', async () => {
    const { phone } = await customer('Ann Lee');
    const lookup = await call(newNumber()).tool('client_lookup', { phone_number: phone, name: 'Ann Lee' });
    expect(lookup.status).toBe('verify');
    await call(null).tool('create_client', { full_name: 'Eve Other', phone_number: phone });
    expect(await call(phone).tool('client_lookup')).toMatchObject({ name: 'Ann Lee' });

    const spoken = newNumber();
    await call(null).tool('create_client', { full_name: 'Web Visitor', phone_number: spoken });
    expect(await call(spoken).tool('client_lookup')).toMatchObject({ status: 'unknown' });
  });
});

describe('the email check', () => {
  const miss = (proof, id) => call(null).tool('client_lookup', { ...proof, last_four: '0000' }, id);

  test('takes spoken forms, and holds for the call', async () => {
    await world.api('POST', 'green/customers', {
      name: 'John Doe',
      phone: '727 555 5501',
      email: 'John.Doe@gmail.com',
    });
    const web = call(null, { web: true });
    const email = 'john dot doe at g mail dot com';
    expect(await web.tool('client_lookup', { email })).toMatchObject({ status: 'verify' });
    expect(await web.tool('client_lookup', { email, last_four: 'double five oh one' })).toMatchObject({
      name: 'John Doe',
    });
    expect(await web.tool('client_lookup')).toMatchObject({ status: 'identified' });
  });

  test('answers unknown, wrong and locked alike, and unlocks after a day', async () => {
    const { proof, phone } = await customer('Ann Lee');
    const unknown = await miss({ email: 'nobody@example.com' });
    for (let misses = 0; misses < 3; misses++) expect(await miss(proof)).toEqual(unknown);
    expect(await call(null).tool('client_lookup', proof)).toEqual(unknown);
    expect(await call(phone).tool('client_lookup')).toMatchObject({ status: 'identified' });
    world.clock.advance(DAY_MS + 1000);
    expect(await call(null).tool('client_lookup', proof)).toMatchObject({ status: 'identified' });
  });

  test('judges only three of many guesses sent at once', async () => {
    const { proof, id } = await customer('Ann Lee');
    await Promise.all(Array.from({ length: 20 }, () => miss(proof)));
    expect(await world.rows('select misses from identity.email_checks where customer_id = $1', [id])).toEqual([
      { misses: 3 },
    ]);
    await world.api('PATCH', `green/customers/${id}`, {});
    expect(await call(null).tool('client_lookup', proof)).toMatchObject({ status: 'identified' });
  });

  test('counts a repeated request once', async () => {
    const { proof } = await customer('Ann Lee');
    const repeating = call(null);
    for (let times = 0; times < 4; times++) await repeating.tool('client_lookup', { ...proof, last_four: '0000' }, 't');
    expect(await repeating.tool('client_lookup', proof)).toMatchObject({ status: 'identified' });
  });

  test('binds a call to one customer, even when two are proved at once', async () => {
    const [ann, bob] = [await customer('Ann Lee'), await customer('Bob Ray')];
    const greedy = call(null);
    const [one, two] = await Promise.all([ann, bob].map(({ proof }) => greedy.tool('client_lookup', proof)));
    expect(one.name).toEqual(two.name);
    expect(await call(ann.phone).tool('client_lookup', bob.proof)).toMatchObject({ name: 'Ann Lee' });
  });
});

describe('create_client', () => {
  test('cleans what it stores, and the next call is known', async () => {
    const from = newNumber();
    const args = {
      full_name: "JOSÉ O'BRIEN-MCDONALD",
      email: 'Jose underscore O B at Yahoo dot com',
      phone_number: 'seven two seven, triple five, oh one forty two',
    };
    expect(await call(from).tool('create_client', args)).toMatchObject({ status: 'created' });
    expect(await find('jose obrien')).toMatchObject([
      { name: "José O'Brien-McDonald", email: 'jose_ob@yahoo.com', phones: [from, '+17275550142'] },
    ]);
    expect(await call(from).tool('client_lookup')).toMatchObject({ status: 'identified' });
  });

  test('makes one customer when asked many times at once', async () => {
    const from = newNumber();
    const web = call(null);
    const callers = [call(from), call(from), call(from), web, web, web];
    await Promise.all(callers.map((each) => each.tool('create_client', { full_name: 'Twice "Asked", 🌱' })));
    expect(await find('twice asked')).toMatchObject([{ name: 'Twice "Asked", 🌱' }, {}]);
  });

  test('keeps a taken email as contact detail that verifies nobody', async () => {
    const ann = await customer('Ann Lee');
    const from = newNumber();
    const created = await call(from).tool('create_client', { full_name: 'Eve Taker', email: ann.email });
    expect(created).toMatchObject({ status: 'created', name: 'Eve Taker' });
    expect(await find('Eve Taker')).toMatchObject([{ email: ann.email, email_verified: false }]);
    expect(await call(null).tool('client_lookup', { email: ann.email, last_four: from })).toMatchObject({
      status: 'unknown',
    });
    expect(await call(null).tool('client_lookup', ann.proof)).toMatchObject({ name: 'Ann Lee' });
  });

  test('leaves a known caller as they are', async () => {
    const { proof: _, ...ann } = await customer('Ann Lee');
    const args = { full_name: 'Annie Lee', email: 'else@example.com' };
    expect(await call(ann.phone).tool('create_client', args)).toMatchObject({ status: 'identified' });
    expect(await world.api('GET', `green/customers/${ann.id}`)).toEqual(ann);
  });

  test.each([{ email: 'half at' }, { phone_number: 'five five five' }, { full_name: '???' }])(
    'asks again for %o, and stores nothing',
    async (args) => {
      const result = await call(null).tool('create_client', { full_name: 'Never Stored', ...args });
      expect(result).toMatchObject({ status: 'invalid', error: true });
      expect(await find('never stored')).toEqual([]);
    },
  );
});

describe('update_client', () => {
  test('needs an identified caller', async () => {
    expect(await call(newNumber()).tool('update_client', { full_name: 'A B' })).toMatchObject({
      status: 'unidentified',
    });
  });
});
