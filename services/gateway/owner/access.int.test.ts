import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { CALLBOX } from '#eval/door/doorstep.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { alertRaised } from '#libs/contracts/events/shared.ts';
import { APIS } from '#libs/contracts/registry.ts';
import { DAY_MS } from '#libs/time/zone.ts';

const recordedDoor = { ...sampleSite('office').door, record: true, greeting: 'I am an AI, and this is recorded.' };
const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    office: sampleSite('office'),
    both: sampleSite('greenscape', { door: recordedDoor }),
  },
});

function client(headers = {}) {
  return (method, path, body?) =>
    fetch(`${world.url}/api/${path}`, {
      method,
      headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
}

const admin = client({ authorization: `Bearer ${world.adminToken}` });
const invite = async (name, grant = {}) => (await (await admin('POST', 'users', { name, ...grant })).json()).url;
const openLink = (url, headers?) => client(headers)('POST', 'session', { secret: url.split('/').at(-1) });
const cookiesOf = (response) => response.headers.getSetCookie().map((each) => each.split(';')[0]);

async function signIn(url) {
  const [session] = cookiesOf(await openLink(url));
  const about = await client({ cookie: session })('GET', 'session');
  const cookie = [session, ...cookiesOf(about)].join('; ');
  return Object.assign(client({ cookie, 'x-csrf-token': (await about.json()).csrf_token }), { cookie });
}

async function tokenFor(name, grant) {
  const { token } = await (await admin('POST', 'tokens', { name, ...grant })).json();
  return Object.assign(client({ authorization: `Bearer ${token}` }), { token });
}

const pathOf = (site, api) => `sites/${site}/${api.path.replace(/:\w+/g, 'x')}`;
const statusesOf = async (send, site, apis) =>
  new Set(await Promise.all(apis.map(async (api) => (await send(api.method, pathOf(site, api))).status)));

function alertFact(site, message, call_id?) {
  const data = { service: 'crm', step: 'poll', message } as const;
  return composeFact(alertRaised, { site, id: 'a', at: world.clock.now(), call_id, data });
}

describe('signing in', () => {
  test('a link works once, even for racers', async () => {
    const url = await invite('racer', { sites: ['green'] });
    const tries = await Promise.all([1, 2, 3, 4].map(() => openLink(url)));
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401]);
  });

  test('the cookie is hidden from scripts and other sites, and is secure over HTTPS', async () => {
    const response = await openLink(await invite('tunnel', { sites: 'all' }), { 'x-forwarded-proto': 'https' });
    expect(response.headers.get('set-cookie')).toMatch(/HttpOnly; Secure; SameSite=Strict/);
  });

  test('a second invitation keeps access and sessions, and takes back the unused link', async () => {
    const laptop = await signIn(await invite('Again', { sites: ['office'], role: 'viewer' }));
    const lost = await invite('again');
    const phone = await signIn(await invite('AGAIN'));
    expect((await openLink(lost)).status).toBe(401);
    for (const device of [laptop, phone]) {
      const session = await (await device('GET', 'session')).json();
      expect(session).toMatchObject({ name: 'Again', sites: [{ id: 'office', role: 'viewer' }] });
    }
  });

  test('a user links another device, signs out of one, and is revoked from all', async () => {
    const link = async (device) => signIn((await (await device('POST', 'session/links')).json()).url);
    const laptop = await signIn(await invite('sam@example.com', { sites: ['green'], role: 'viewer' }));
    const [phone, tablet] = [await link(laptop), await link(laptop)];
    const statuses = () =>
      Promise.all([laptop, phone, tablet].map(async (each) => (await each('GET', 'sites')).status));
    await laptop('DELETE', 'session');
    expect(await statuses()).toEqual([401, 200, 200]);
    await admin('DELETE', 'users/sam%40example.com');
    expect(await statuses()).toEqual([401, 401, 401]);
  });

  test('links lapse, and so do sessions that are not used', async () => {
    const url = await invite('late', { sites: 'all' });
    const busy = await signIn(await invite('busy', { sites: 'all' }));
    const idle = await signIn(await invite('idle', { sites: 'all' }));
    for (const days of [8, 25]) {
      world.clock.advance(days * DAY_MS);
      expect((await openLink(url)).status).toBe(401);
      expect((await busy('GET', 'sites')).status).toBe(200);
    }
    expect((await idle('GET', 'sites')).status).toBe(401);
  });

  test('a link is neither a session nor a token, and no secret is stored', async () => {
    const secret = (await invite('mixed', { sites: 'all' })).split('/').at(-1);
    expect((await client({ cookie: `foyer_session=${secret}` })('GET', 'sites')).status).toBe(401);
    expect((await client({ authorization: `Bearer ${secret}` })('GET', 'sites')).status).toBe(401);
    const rows = await world.rows("select encode(hash, 'escape') from console.credentials");
    expect(JSON.stringify(rows)).not.toContain(secret);
  });

  test('with several sites, an invitation must name real ones', async () => {
    const refusal = async (grant) => (await (await admin('POST', 'users', { name: 'new', ...grant })).json()).message;
    expect(await refusal({})).toContain('green, office');
    expect(await refusal({ sites: ['gren'] })).toContain('no site named gren');
    expect(await refusal({ name: 'token:zapier', sites: 'all' })).toContain('colon');
  });
});

describe('access', () => {
  test('every route refuses a stranger', async () => {
    expect(await statusesOf(client(), 'green', APIS)).toEqual(new Set([401]));
  });

  test("every route refuses another site's user and token, as it does for a site that does not exist", async () => {
    const routes = [...APIS, { method: 'GET', path: 'live' }];
    const user = await signIn(await invite('neighbour', { sites: ['office'] }));
    for (const send of [user, await tokenFor('neighbour', { sites: ['office'] })]) {
      expect(await statusesOf(send, 'green', routes)).toEqual(new Set([403]));
      expect((await send('GET', 'sites/nowhere/alerts')).status).toBe(403);
      expect((await send('GET', 'sites/office/alerts')).status).toBe(200);
      expect((await (await send('GET', 'sites')).json()).items.map(({ id }) => id)).toEqual(['office']);
    }
  });

  test('a viewer only reads, and not what is kept for owners', async () => {
    const viewer = await signIn(await invite('reader', { sites: 'all', role: 'viewer' }));
    const kept = APIS.filter((api) => api.method !== 'GET' || api.ownersOnly);
    expect(await statusesOf(viewer, 'office', kept)).toEqual(new Set([403]));
    expect((await viewer('GET', 'sites/office/alerts')).status).toBe(200);
  });

  test("a viewer cannot play a door call, whose audio may hold a pass, but can play the desk's", async () => {
    const audio = Buffer.from('RIFF\0\0\0\0WAVEfmt '.padEnd(2000, '\0'));
    const viewer = await tokenFor('listener', { sites: ['both'], role: 'viewer' });
    for (const [line, status] of Object.entries({ door: 403, reception: 200 })) {
      const call = world.call('both', line, { from: CALLBOX });
      await call.answer();
      await call.end({ artifact: { presignedMonoUrl: world.vapi.record(call.id, { type: 'audio/wav', audio }) } });
      for (const path of [`both/calls/${call.id}`, `both/calls/${call.id}/recording`])
        await expect.poll(async () => (await world.request('GET', path)).status).toBe(200);
      expect((await viewer('GET', `sites/both/calls/${call.id}/recording`)).status).toBe(status);
    }
  });

  test('a viewer is shown no name that was said at the door, as it may open it again', async () => {
    const viewer = await tokenFor('reader', { sites: ['office'], role: 'viewer' });
    await world.api('POST', 'office/passes', { kind: 'name', value: 'Katie Marshall', until: '2027-06-01' });
    const call = world.call('office', 'door', { from: CALLBOX });
    await call.answer();
    call.callerSays('Katie Marshall');
    await call.tool('verify_identity', { utterance: 'Katie Marshall', name: 'Katie Marshall' });
    await call.end({ analysis: { summary: 'Katie Marshall came.' } });
    await settle(world, 'crm');
    for (const path of ['door-log', `door-log/${call.id}`, 'calls', `calls/${call.id}`]) {
      expect(JSON.stringify(await world.api('GET', `office/${path}`))).toContain('Katie');
      const seen = await (await viewer('GET', `sites/office/${path}`)).text();
      expect([seen.includes(call.id), seen.includes('Katie')]).toEqual([true, false]);
    }
    for (const path of ['calls?q=kat', 'calls?q=kat&line=door'])
      expect((await (await viewer('GET', `sites/office/${path}`)).json()).items).toEqual([]);
  });

  test("another site's customer is not found under one's own site", async () => {
    const theirs = await world.api('POST', 'green/customers', { name: 'Thea Theirs' });
    const mine = await world.api('POST', 'both/customers', { name: 'Mia Mine' });
    const owner = await tokenFor('nosy', { sites: ['both'] });
    const replies = await Promise.all([
      owner('GET', `sites/both/customers/${theirs.id}/export`),
      owner('POST', `sites/both/customers/${theirs.id}/erase`),
      owner('POST', `sites/both/customers/${theirs.id}/merge`, { into: mine.id }),
      owner('POST', `sites/both/customers/${mine.id}/merge`, { into: theirs.id }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
  });

  test("a body that is too large is told its own route's limit", async () => {
    const refusal = await admin('POST', 'users', { name: 'x'.repeat(70_000) });
    expect(await refusal.json()).toEqual({ error: 'too_large', message: 'The body is over 64 KB.' });
  });

  test('only the admin token manages accounts', async () => {
    const owner = await signIn(await invite('boss', { sites: 'all' }));
    for (const send of [owner, await tokenFor('script', { sites: 'all' })]) {
      expect((await send('POST', 'users', { name: 'friend', sites: 'all' })).status).toBe(403);
      expect((await send('GET', 'tokens')).status).toBe(403);
    }
  });

  test('a change with the cookie alone is refused', async () => {
    const { cookie } = await signIn(await invite('forged', { sites: 'all' }));
    expect((await client({ cookie })('DELETE', 'sites/green/alerts/x')).status).toBe(403);
    expect((await client({ cookie, 'x-csrf-token': 'a-b' })('POST', 'session/links')).status).toBe(403);
  });

  test('the pages have a strict content policy, which Vapi routes do not pay for', async () => {
    const policy = (await admin('GET', 'sites')).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none';script-src 'self';style-src 'self'");
    const vapi = await fetch(`${world.url}/vapi/green/reception/answer`, { method: 'POST' });
    expect(vapi.headers.has('content-security-policy')).toBe(false);
  });

  test('the command invites, lists and revokes', async () => {
    const foyer = (...args) => runFoyer(args, { world });
    const created = await foyer('tokens', 'create', 'zapier', '--site', 'green', '--role', 'viewer');
    const zapier = client({ authorization: `Bearer ${created.stdout.trim().split('\n').at(-1)}` });
    expect((await zapier('GET', 'sites/green/alerts')).status).toBe(200);
    await foyer('tokens', 'revoke', 'zapier');
    expect((await zapier('GET', 'sites/green/alerts')).status).toBe(401);

    const invited = await foyer('users', 'invite', 'Ana Díaz', '--site', 'green', '--site', 'office');
    expect((await openLink(invited.stdout.trim())).status).toBe(200);
    expect((await foyer('users', 'list')).stdout).toMatch(/Ana Díaz +owner +green,office/);
  });
});

describe('alerts and activity', () => {
  const alerts = async (site) => (await world.api(`GET`, `${site}/alerts`)).items.filter(({ step }) => step === 'poll');

  test('repeats fold, a second delivery does not count, and a dismissal is logged and lasts until the next', async () => {
    const first = alertFact('green', 'Vapi answered 500.', 'call-1');
    await publish(world.bus, first);
    await world.bus.jetstream.publish(first.subject, JSON.stringify(first.fact));
    await publish(world.bus, alertFact('green', 'Vapi answered 503.', 'call-2'));
    await settle(world);
    expect(await alerts('green')).toMatchObject([{ count: 2, call_ids: { length: 2 } }]);
    expect(await alerts('office')).toEqual([]);

    const [{ id }] = await alerts('green');
    await (await tokenFor('tidy', { sites: ['green'] }))('DELETE', `sites/green/alerts/${id}`);
    expect(await alerts('green')).toEqual([]);
    await expect
      .poll(async () => (await world.api('GET', 'green/activity?limit=2')).items)
      .toMatchObject([
        { actor: 'token:tidy', route: 'DELETE alerts/:id', target: id },
        { actor: 'admin', route: 'POST tokens', target: 'tidy' },
      ]);

    await publish(world.bus, alertFact('green', 'Vapi answered 502.'));
    await expect.poll(() => alerts('green')).toMatchObject([{ count: 1, call_ids: [] }]);
  });

  test('a change whose outcome is lost is logged as unconfirmed, and one that is refused is not logged', async () => {
    const robot = await tokenFor('unlucky', { sites: ['green'] });
    expect((await robot('DELETE', 'sites/green/blocked-numbers/7275550100')).status).toBe(404);
    expect((await robot('POST', 'sites/green/blocked-numbers', { phone: '7275550177' })).status).toBe(200);
    const blocker = await world.database.connect();
    await blocker.query('begin; lock table identity.blocked_numbers');
    const stuck = robot('DELETE', 'sites/green/blocked-numbers/7275550177');
    const waiters = "select from pg_locks where not granted and relation = 'identity.blocked_numbers'::regclass";
    await expect.poll(() => world.rows(waiters)).not.toEqual([]);
    world.clock.advance(2 * 60_000);
    const logged = async () =>
      (await world.api('GET', 'green/activity')).items
        .filter(({ actor }) => actor === 'token:unlucky')
        .map(({ route, confirmed }) => `${route} ${confirmed}`)
        .sort();
    try {
      await expect.poll(logged).toEqual(['DELETE blocked-numbers/:phone false', 'POST blocked-numbers true']);
    } finally {
      await blocker.query('commit').then(() => blocker.release());
    }
    await stuck;
    await expect.poll(logged).toEqual(['DELETE blocked-numbers/:phone true', 'POST blocked-numbers true']);
  });

  test("the live stream names the site's own facts, and nothing of their data", async () => {
    await settle(world);
    const reader = (await admin('GET', 'sites/office/live')).body.pipeThrough(new TextDecoderStream()).getReader();
    await reader.read();
    await world.foyer.runtime.bus.nats.flush();
    world.bus.nats.publish('events.green.appointment.booked.1', '{}');
    await publish(world.bus, alertFact('office', 'Private words'));
    expect((await reader.read()).value).toBe('data: alert.raised\n\n');
    await reader.cancel();
  });

  test('stopping a gateway ends its live streams', async () => {
    const replica = await world.addReplica(['gateway']);
    const headers = { authorization: `Bearer ${world.adminToken}` };
    const stream = await fetch(`${replica.url}/api/sites/green/live`, { headers });
    let stopped = false;
    replica.stop().then(() => {
      stopped = true;
    });
    await expect.poll(() => stopped).toBe(true);
    expect(await stream.text()).toContain('retry:');
  });
});

test('the OpenAPI document has every route, and real replies fit it', async () => {
  const { paths } = await (await client()('GET', 'openapi.json')).json();
  const operationOf = ({ method, path }) => paths[`/api/${path.replace(/:(\w+)/g, '{$1}')}`][method.toLowerCase()];
  for (const api of APIS) expect(operationOf({ ...api, path: `sites/:site/${api.path}` }).summary).toBe(api.summary);
  expect(operationOf({ method: 'GET', path: 'sites/:site/activity' }).parameters).toContainEqual(
    expect.objectContaining({
      name: 'after',
      in: 'query',
      required: false,
      schema: expect.objectContaining({ type: 'string' }),
    }),
  );

  const ajv = addFormats(new Ajv2020({ strict: false }));
  for (const path of ['sites', 'users', 'sites/:site/activity', 'sites/:site/alerts']) {
    const { schema } = operationOf({ method: 'GET', path }).responses[200].content['application/json'];
    const reply = await (await admin('GET', path.replace(':site', 'green'))).json();
    expect([ajv.validate(schema, reply), ajv.validate(schema, { ...reply, items: [{}] })]).toEqual([true, false]);
  }
});

test('a flood of bad credentials is refused without locking out good ones', async () => {
  const stranger = client({ authorization: 'Bearer guess' });
  const user = await signIn(await invite('patient', { sites: 'all' }));
  const flood = async () => {
    for (let batch = 0; batch < 15; batch++)
      await Promise.all(Array.from({ length: 20 }, () => stranger('GET', 'sites')));
    return stranger('GET', 'sites');
  };
  // The count may start afresh in the middle of one flood.
  const refused = await flood().then((reply) => (reply.status === 429 ? reply : flood()));
  expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
  expect([(await user('GET', 'sites')).status, (await admin('GET', 'sites')).status]).toEqual([200, 200]);
});

test.each([
  ['sites/green/customers', `{"name":"Deep","address":${'['.repeat(100_000)}${']'.repeat(100_000)}}`],
  ['sites/green/blocked-numbers', `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`],
  ['users', `{"name":"Deep","sites":${'['.repeat(20_000)}${']'.repeat(20_000)}}`],
])('POST %s refuses a body that is nested too deep', async (path, body) => {
  const headers = { authorization: `Bearer ${world.adminToken}`, 'content-type': 'application/json' };
  const response = await fetch(`${world.url}/api/${path}`, { method: 'POST', headers, body });
  expect([response.status, (await response.json()).message]).toEqual([400, expect.stringContaining('nested')]);
});
