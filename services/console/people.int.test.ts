import { expect, test } from 'vitest';
import { worldForFile } from '#eval/testing/start-world.ts';

const site = { name: 'Shop', timezone: 'UTC', reception: {} };
const world = await worldForFile({ sites: { a: site, b: site }, only: ['gateway', 'console', 'settings'] });

function sender(headers) {
  return async (method, path, body) => {
    const type = body && { 'content-type': 'application/json' };
    const response = await fetch(`${world.url}/api/${path}`, {
      method,
      headers: { ...headers, ...type },
      body: JSON.stringify(body),
    });
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    return { status: response.status, body: await response.json(), cookies };
  };
}
const admin = sender({ authorization: `Bearer ${world.adminToken}` });

/** Gives the sender of whoever follows a link, or nothing if it is dead. */
async function follow({ body: { url } }) {
  const { status, cookies } = await sender({})('POST', 'session', { secret: url.split('/').at(-1) });
  if (status !== 200) return undefined;
  const session = await sender({ cookie: cookies.join('; ') })('GET', 'session');
  return sender({ cookie: [...cookies, ...session.cookies].join('; '), 'x-csrf-token': session.body.csrf_token });
}
const user = async (name, sites, role = 'owner') => follow(await admin('POST', 'users', { name, sites, role }));
const statusOf = async (sending) => (await sending).status;

const [ann, both] = [await user('Ann', ['a']), await user('Bo', ['a', 'b'])];
await Promise.all([user('Agency', 'all'), user('Stranger', ['b'])]);

test('an owner invites a viewer, makes them an owner, and removes them', async () => {
  const pat = await follow(await ann('POST', 'sites/a/people', { name: 'Pat' }));
  const attempts = () =>
    Promise.all(
      [
        pat('GET', 'sites/a/settings'),
        pat('PATCH', 'sites/a/settings', {}),
        pat('GET', 'sites/a/people'),
        pat('GET', 'sites/b/settings'),
      ].map(statusOf),
    );
  expect(await attempts()).toEqual([200, 403, 403, 403]);
  await ann('PATCH', 'sites/a/people/pat', { role: 'owner' });
  expect(await attempts()).toEqual([200, 200, 200, 403]);
  await ann('DELETE', 'sites/a/people/Pat');
  expect(await attempts()).toEqual([401, 401, 401, 401]);
  const { items } = await world.api('GET', 'a/activity');
  expect(items.filter(({ target }) => target === 'Pat').map(({ actor, route }) => `${actor} ${route}`)).toEqual(
    ['DELETE', 'PATCH', 'POST'].map((method) => `Ann ${method} users`),
  );
});

test('an owner gets no link to, and no say over, an account that reaches beyond their own sites', async () => {
  const { items } = (await ann('GET', 'sites/a/people')).body;
  expect(items.map(({ name, may }) => `${name}: ${may}`)).toEqual(['Agency: nothing', 'Ann: nothing', 'Bo: remove']);
  const tries = (name) =>
    Promise.all(
      [ann('POST', 'sites/a/people', { name }), ann('PATCH', `sites/a/people/${name}`, { role: 'viewer' })].map(
        statusOf,
      ),
    );
  for (const name of ['agency', 'Ann', 'BO']) expect(await tries(name)).toEqual([403, 403]);
  expect([await tries('Stranger'), await tries('Admin')]).toEqual([
    [409, 404],
    [400, 404],
  ]);
  const removals = ['Agency', 'Ann', 'Stranger'].map((name) => ann('DELETE', `sites/a/people/${name}`));
  expect(await Promise.all(removals.map(statusOf))).toEqual([403, 403, 404]);

  const { token } = (await admin('POST', 'tokens', { name: 'Ann', sites: ['a'] })).body;
  expect(await statusOf(sender({ authorization: `Bearer ${token}` })('POST', 'sites/a/people', { name: 'Mole' }))).toBe(
    403,
  );
});

test('whoever holds a link that an owner made does not follow that account to another site', async () => {
  for (const widen of [
    (name) => admin('POST', 'users', { name, sites: ['a', 'b'] }),
    (name) => both('POST', 'sites/b/people', { name }),
  ]) {
    const name = `Kim ${Math.random()}`;
    const early = await follow(await ann('POST', 'sites/a/people', { name }));
    const real = await follow(await widen(name));
    expect(await Promise.all([early, real].map((each) => statusOf(each('GET', 'sites/b/settings'))))).toEqual([
      401, 200,
    ]);
  }
});

test('removal from one site leaves the others, and two owners cannot remove each other', async () => {
  await ann('DELETE', 'sites/a/people/Bo');
  expect((await both('GET', 'sites')).body.items.map(({ id }) => id)).toEqual(['b']);
  const cy = await user('Cy', ['b']);
  const removals = [cy('DELETE', 'sites/b/people/Bo'), both('DELETE', 'sites/b/people/Cy')];
  expect((await Promise.all(removals.map(statusOf))).filter((status) => status === 200)).toHaveLength(1);
});

test('signing out ends a link for another device, and making one leaves an unused invitation alone', async () => {
  const di = await user('Di', ['a']);
  const invitation = await admin('POST', 'users', { name: 'Di' });
  const device = await di('POST', 'session/links');
  await di('DELETE', 'session');
  expect([await follow(device), await follow(invitation)]).toEqual([undefined, expect.any(Function)]);
});
