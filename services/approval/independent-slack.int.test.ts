import { WebClient } from '@slack/web-api';
import { createEmulator } from 'emulate';
import { expect, onTestFinished, test } from 'vitest';
import { sampleSite, worldForTest } from '#eval/testing/start-world.ts';
import { FakeSlack, hasButtons, shownText } from '#infra/fakes/slack.ts';
import { freePort } from '#infra/free-port.ts';
import { checkSlack } from './checks.ts';

// `emulate` serves the Web API but sends no clicks, so our own fake signs those.
test('a visitor is approved through a Slack that we did not write', async () => {
  const scopes = ['chat:write', 'commands', 'users:read', 'channels:read', 'channels:history', 'channels:manage'];
  const users = ['foyer', 'dana', 'eli'].map((name) => ({ name, real_name: name, email: `${name}@example.com` }));
  const tokens = users.map(({ name }) => ({ token: `xoxb-${name}`, user: name, scopes }));
  const port = await freePort();
  const address = { hostname: '127.0.0.1', port, baseUrl: `http://127.0.0.1:${port}` };
  const emulator = await createEmulator({ service: 'slack', ...address, seed: { slack: { users, tokens } } });
  const clicker = await new FakeSlack().start();
  onTestFinished(() => Promise.all([emulator.close(), clicker.stop()]));

  const api_url = `${emulator.url}/api/`;
  const [bot, ...people] = tokens.map(({ token }) => new WebClient(token, { slackApiUrl: api_url }));
  const [dana, eli] = await Promise.all(people.map((client) => client.auth.test()));
  const channel = (await bot.conversations.create({ name: 'door' })).channel.id;
  await bot.conversations.invite({ channel, users: dana.user_id });
  const slack = { bot_token: 'xoxb-foyer', signing_secret: clicker.signingSecret, channel, api_url };
  const world = await worldForTest({
    only: ['identity', 'door', 'approval', 'gateway'],
    sites: { office: sampleSite('office', { slack }) },
  });
  expect(await checkSlack(world.foyer.runtime.sites.require('office'))).toContain(channel);

  const call = world.call('office', 'door', { from: '+17275550111' });
  await call.answer();
  const result = call.tool('request_team_approval', { name: 'Ada Courier' });
  const request = async () =>
    (await bot.conversations.history({ channel })).messages.find(({ text }) => text.includes('Ada Courier'));
  await expect.poll(request).toBeDefined();
  const message = { ...(await request()), channel };
  const click = ({ user_id, team_id }) =>
    clicker.click(`${world.url}/slack/office`, message, 'approve', { user: user_id, team: team_id });

  const { replies } = await click(eli);
  await expect.poll(() => replies[0]?.text).toContain('Only full members');
  await click(dana);
  expect((await result).status).toBe('granted');
  await expect.poll(async () => shownText(await request())).toContain('Approved by dana');
  expect(hasButtons(await request())).toBe(false);
});
