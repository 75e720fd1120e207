import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { FakeDiscord } from '#eval/fakes/discord.ts';
import { FakeReachy } from '#eval/fakes/reachy.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { up } from '#infra/up.ts';
import { ask } from '#libs/bus/requests.ts';
import { approvalRequested, visitDecided } from '#libs/contracts/events/door.ts';
import { alertRaised, noticeRaised } from '#libs/contracts/events/shared.ts';
import { writeTombstones } from '#libs/contracts/identity.ts';
import { createLogger } from '#libs/logging/log.ts';
import { checkDiscord, checkRobot } from './checks.ts';
import { chosenSinks } from './sinks.ts';

const discord = await new FakeDiscord().start();
const other = await new FakeDiscord().start();
const robot = await new FakeReachy().start();
const world = await worldForFile({
  only: ['identity', 'notifier'],
  env: { FOYER_PUBLIC_URL: 'https://foyer.example.com', FOYER_SINKS: 'discord' },
  sites: {
    office: sampleSite('office', { discord: discord.settings(), reachy: { url: robot.url } }),
    other: sampleSite('office', { discord: other.settings() }),
    deleted: sampleSite('office', {
      discord: { webhook_url: `${other.url}/api/webhooks/9/deleted` },
      reachy: { url: robot.url, moves: { denied: 'moonwalk' } },
    }),
  },
});
afterAll(() => Promise.all([discord.stop(), other.stop(), robot.stop()]));
beforeEach(() => {
  for (const fake of [discord, other, robot]) fake.heal();
});

const decide = (site, decision, visitor, fields?) =>
  publishFact(world, site, visitDecided, { decision, reason: 'name', visitor, decided_by: null }, fields);
const alert = (message) => publishFact(world, 'office', alertRaised, { service: 'crm', step: 'poll', message });
const alerts = (site) => world.events.filter((fact) => fact.type === 'alert.raised' && fact.site === site);

describe('Discord', () => {
  test("gets a decision in the site's time with a link, and a visitor's name pings and formats nothing", async () => {
    const at = new Date('2027-01-11T19:05:00Z');
    await decide('office', 'granted', '@everyone **[x](y)**\n# <@1>', { call_id: 'call-1', at });
    await expect.poll(() => discord.messages).toHaveLength(1);
    expect(discord.messages[0]).toEqual({
      content: [
        String.raw`**Let in: @everyone \*\*\[x\](y)\*\* \# \<@1\>**`,
        'Reason: name',
        'Harbor Street Studio · Mon, Jan 11, 2:05 PM · https://foyer.example.com/#/sites/office/calls/call-1',
      ].join('\n'),
      allowed_mentions: { parse: [] },
      flags: 4,
    });
  });

  test('gets only the notices that name it, cut to its limit', async () => {
    await publishFact(world, 'office', noticeRaised, { channels: { slack: true }, title: 'For Slack', text: '' });
    const long = { channels: { discord: true }, title: 'Flood', text: '*'.repeat(3000), urgent: true };
    await publishFact(world, 'office', noticeRaised, long, { call_id: 'call-2' });
    await expect.poll(() => discord.about('Urgent: Flood')).toEqual([expect.stringMatching(/calls\/call-2$/)]);
    await settle(world, 'notifier');
    expect(discord.about('For Slack')).toEqual([]);
  });

  test('gets nothing that comes late about an erased visitor, caller or customer', async () => {
    const call_id = randomUUID();
    await ask(world.bus, writeTombstones, { call_ids: [call_id], phones: [] }, { site: 'office' });
    const notice = { channels: { discord: true }, title: 'Call back', text: 'Lee Late' };
    await decide('office', 'granted', 'Lee Late', { call_id });
    await publishFact(world, 'office', noticeRaised, notice, { call_id });
    await publishFact(world, 'office', noticeRaised, notice, { customer_id: randomUUID() });
    await settle(world, 'notifier');
    expect(discord.about('Lee Late')).toEqual([]);
  });

  test("gets a link and nobody's details while identity cannot say who was erased", async () => {
    await world.rows('alter table identity.tombstones rename to away');
    onTestFinished(() => world.rows('alter table identity.away rename to tombstones'));
    const notice = { channels: { discord: true }, title: 'Call Una Sure', text: 'Una Sure', urgent: true };
    await decide('office', 'granted', 'Una Sure', { call_id: 'unsure-1' });
    await publishFact(world, 'office', noticeRaised, notice, { call_id: 'unsure-2' });
    await expect.poll(() => discord.about('Let in: a visitor')).toEqual([expect.stringMatching(/calls\/unsure-1$/)]);
    await expect.poll(() => discord.about('Urgent: A new notice')).toEqual([expect.stringMatching(/calls\/unsure-2$/)]);
    expect(discord.about('Una Sure')).toEqual([]);
  });

  test('gets a repeated error once, and then how often it came', async () => {
    for (let count = 0; count < 20; count++) await alert('Vapi is down');
    await alert('Something else');
    await expect.poll(() => discord.about('Something else')).toHaveLength(1);
    expect(discord.about('Vapi is down')).toEqual([expect.stringMatching(/^\*\*Error in crm, at poll\*\*/)]);
    world.clock.advance(10 * 60_000);
    await alert('Vapi is down');
    await expect.poll(() => discord.about('Vapi is down')[1]).toContain('19 times');
  });

  test('is left alone for as long as a 429 asks, and loses nothing', async () => {
    discord.fail({ times: 1, status: 429, body: { retry_after: 0.3, global: false } });
    const [began, seen] = [Date.now(), discord.seen.length];
    await decide('office', 'denied', 'Limited One');
    await decide('office', 'denied', 'Limited Two');
    await expect.poll(() => discord.about('Limited')).toHaveLength(2);
    expect(Date.now() - began).toBeGreaterThanOrEqual(300);
    expect(discord.seen.length - seen).toBe(3);
  });

  test('is not used again after a 404, and one alert names the fix', async () => {
    for (const name of ['A', 'B', 'C']) await decide('deleted', 'granted', name);
    await expect.poll(() => alerts('deleted')).toHaveLength(1);
    await decide('deleted', 'granted', 'D');
    await decide('other', 'granted', 'Afterwards');
    await expect.poll(() => other.about('Afterwards')).toHaveLength(1);
    expect(other.seen.filter(({ url }) => url.includes('deleted'))).toHaveLength(1);
    expect(alerts('deleted').map(({ data }) => data.message)).toEqual([expect.stringContaining('discord.webhook_url')]);
  });

  test('gets a decision after an outage, and no alert about that outage', async () => {
    discord.fail({ times: 3, status: 502 });
    await decide('office', 'transfer', 'Patient Pat');
    await expect.poll(() => discord.about('Patient Pat')).toHaveLength(1);
    expect(alerts('office').filter(({ data }) => data.service === 'notifier')).toHaveLength(1);
    expect(discord.about('Error in notifier')).toEqual([]);
  });

  test("that hangs at one site holds up no other site's", async () => {
    other.fail({ delayMs: 60_000 });
    const seen = other.seen.length;
    for (let count = 0; count < 80; count++) await decide('other', 'granted', `Stuck ${count}`);
    await decide('office', 'granted', 'Prompt Priya');
    await expect.poll(() => discord.about('Prompt Priya')).toHaveLength(1);
    expect(other.seen.length - seen).toBeLessThan(5);
    other.heal();
    other.app.server.closeAllConnections();
    await expect.poll(() => other.about('Stuck'), { interval: 100 }).toHaveLength(80);
  });
});

describe('the robot', () => {
  /** A process on the office's network, which knows of NATS and nothing else. */
  async function startOnLan() {
    const foyer = await up({
      sites: world.sitesDir,
      data: join(world.dir, 'lan'),
      host: '127.0.0.1',
      only: ['notifier'],
      env: { NATS_URL: world.env.NATS_URL, FOYER_SINKS: 'reachy' },
      log: createLogger({ write: () => {} }),
      now: world.clock.now,
      pace: world.foyer.runtime.pace,
    });
    onTestFinished(() => foyer.stop());
    const waiting = async () =>
      (await (await world.bus.jetstream.consumers.get('events', 'notifier-reachy-office')).info()).num_waiting;
    await expect.poll(waiting).toBeGreaterThan(0);
  }

  test('plays a move for each state, one at a time from two processes, and skips stale ones', async () => {
    expect(robot.seen).toEqual([]);
    await Promise.all([startOnLan(), startOnLan()]);
    await decide('office', 'denied', 'Stale', { at: new Date(world.clock.now().getTime() - 60_000) });
    await decide('other', 'denied', 'Elsewhere');
    await publishFact(world, 'office', approvalRequested, { expires_at: world.clock.now() });
    for (const decision of ['granted', 'transfer', 'denied']) await decide('office', decision, 'Fresh');
    await expect.poll(() => robot.played).toEqual(['inquiring1', 'welcoming1', 'no1']);
    expect(robot.clashes).toBe(0);
  });

  test('that is down raises an alert, delays no message, and plays again when it is back', async () => {
    await startOnLan();
    robot.played.length = 0;
    robot.fail({ status: 503 });
    await decide('office', 'granted', 'No Robot');
    await expect.poll(() => discord.about('No Robot')).toHaveLength(1);
    await expect.poll(() => discord.about('The robot answered 503')).toHaveLength(1);
    robot.heal();
    await expect.poll(() => robot.played).toEqual(['welcoming1']);
  });
});

test('the checks post and move nothing, and name the fix', async () => {
  const site = (id) => world.foyer.runtime.sites.require(id);
  const moves = robot.played.length;
  expect(await checkDiscord(site('other'))).toBe('webhook "Front door"');
  expect(await checkRobot(site('office'))).toContain('running');
  await expect(checkDiscord(site('deleted'))).rejects.toThrow('Make a new one');
  await expect(checkRobot(site('deleted'))).rejects.toThrow('no move named moonwalk');
  expect([other.seen.at(-1).method, robot.played.length]).toEqual(['GET', moves]);
});

test('FOYER_SINKS is read as people write it, and a wrong name is refused', () => {
  expect(chosenSinks({ FOYER_SINKS: '' })).toEqual(['discord', 'reachy']);
  expect(chosenSinks({ FOYER_SINKS: ' Reachy, discord' })).toEqual(['reachy', 'discord']);
  expect(() => chosenSinks({ FOYER_SINKS: 'robot' })).toThrow('"robot" is not a sink');
});
