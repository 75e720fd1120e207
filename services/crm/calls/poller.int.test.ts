import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';

const [GREEN, OTHER, STRANGE] = ['+17275550191', '+17275550192', '+17275550193'];
const world = await worldForFile({
  only: ['gateway', 'identity', 'calendar', 'crm'],
  pace: { longestPollMs: 100 },
  sites: {
    green: sampleSite('greenscape', { reception: { numbers: [GREEN] } }),
    other: sampleSite('greenscape', { reception: { numbers: [OTHER] } }),
    webonly: sampleSite('greenscape'),
  },
});
const siteOf = async ({ id }) => (await world.rows('select site from crm.calls where call_id = $1', [id]))[0]?.site;

async function unreported(to, options = {}) {
  const call = world.call('green', 'reception', { from: '+17275550140', to, ...options });
  call.callerSays('Hello?');
  await call.hangUp();
  return call;
}

/** Moves the clock on, and waits for a poll that began afterwards to end. */
async function pollAfter(ms) {
  world.clock.advance(ms);
  for (const _round of [1, 2]) {
    world.vapi.seen.length = 0;
    const lists = () =>
      world.vapi.seen.filter(({ url }) => url.includes(world.vapi.numberId(GREEN)) && !/Lt|Le/.test(url));
    await expect.poll(() => lists().length).toBeGreaterThan(0);
  }
}

test("each site gets its own unreported calls from a shared key, after the report's head start", async () => {
  world.vapi.assistants.set('saved', { id: 'saved', metadata: { foyer_site: 'webonly', foyer_line: 'reception' } });
  const calls = [await unreported(GREEN), await unreported(OTHER), await unreported(STRANGE)];
  const web = await unreported(undefined, { web: true });
  world.vapi.calls.get(web.id).assistantId = 'saved';
  await pollAfter(4 * MINUTE_MS);
  expect(await world.rows('select from crm.calls')).toEqual([]);
  world.clock.advance(2 * MINUTE_MS);
  await expect.poll(() => Promise.all([...calls, web].map(siteOf))).toEqual(['green', 'other', undefined, 'webonly']);

  await calls[0].end({ analysis: { summary: 'Nobody spoke.' } });
  await expect
    .poll(() => world.api('GET', `green/calls/${calls[0].id}`))
    .toMatchObject({ phone: '+17275550140', transcript: 'User: Hello?', summary: 'Nobody spoke.' });
});

test('a long call is found although later ones were settled first', async () => {
  const long = world.call('green', 'reception', { to: GREEN });
  world.clock.advance(30 * MINUTE_MS);
  const short = await unreported(GREEN);
  await pollAfter(30 * MINUTE_MS);
  await expect.poll(() => siteOf(short)).toBe('green');
  expect(await siteOf(long)).toBeUndefined();
  await long.hangUp();
  await expect.poll(() => siteOf(long)).toBe('green');
});

test('paging loses none of the calls that share a time', async () => {
  const now = world.clock.now().getTime();
  for (let n = 0; n < 130; n++) {
    const createdAt = new Date(now + (n < 10 ? 0 : n < 120 ? 1 : 2)).toISOString();
    world.vapi.calls.set(`tie${n}`, {
      id: `tie${n}`,
      createdAt,
      status: 'ended',
      phoneNumberId: world.vapi.numberId(GREEN),
    });
  }
  world.clock.advance(10 * MINUTE_MS);
  await expect.poll(() => world.rows(`select from crm.calls where call_id like 'tie%'`)).toHaveLength(130);
});

test('after an outage longer than Vapi keeps calls, all that it still has is found', async () => {
  world.vapi.fail({ match: /^GET/, status: 503 });
  await expect.poll(() => world.events.some(({ data }) => data.step === 'vapi-poller')).toBe(true);
  world.clock.advance(7 * DAY_MS);
  const call = await unreported(GREEN);
  world.clock.advance(13 * DAY_MS);
  world.vapi.heal();
  await expect.poll(() => siteOf(call)).toBe('green');
});
