import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { Doorstep, openings } from '#eval/door/doorstep.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeSlack, hasButtons, shownText } from '#infra/fakes/slack.ts';
import { ask } from '#libs/bus/requests.ts';
import { erasePerson, exportPerson } from '#libs/contracts/approval.ts';
import { approvalRequested } from '#libs/contracts/events/door.ts';
import { noticeRaised } from '#libs/contracts/events/shared.ts';
import { writeTombstones } from '#libs/contracts/identity.ts';
import { checkSlack } from './checks.ts';

const slack = await new FakeSlack().start();
const world = await worldForFile({
  only: ['identity', 'door', 'approval', 'gateway'],
  sites: {
    office: sampleSite('office', { slack: slack.settings() }),
    // These two share one Socket Mode app.
    north: sampleSite('office', { slack: { ...slack.settings('socket'), channel: 'C0DOORNORTH' } }),
    south: sampleSite('office', { slack: { ...slack.settings('socket'), channel: 'C0DOORSOUTH' } }),
    silent: sampleSite('office'),
  },
});
const second = await world.addReplica(['door', 'approval', 'gateway']);
afterAll(() => slack.stop());
afterEach(() => slack.heal());

const url = `${world.url}/slack/office`;
const about = (words) => slack.messages.filter((message) => shownText(message).includes(words));
const alerts = () => world.events.filter(({ type }) => type === 'alert.raised').map(({ data }) => data.message);

async function ring(name, site = 'office', more = {}) {
  const call = await new Doorstep(world, site).ring();
  return { call, result: call.tool('request_team_approval', { name, ...more }) };
}

async function waiting(name, site?, more?) {
  const visit = await ring(name, site, more);
  await expect.poll(() => about(name)).toHaveLength(1);
  return { ...visit, message: about(name)[0] };
}

async function replyTo(sending) {
  const { status, replies } = await sending;
  expect(status).toBe(200);
  await expect.poll(() => replies).toHaveLength(1);
  return shownText(replies[0]);
}

const door = (text, acting?) => replyTo(slack.command(url, text, acting));

describe('asking the team', () => {
  test('Approve lets the visitor in, the message shows who did it, and later clicks change nothing', async () => {
    const { call, result, message } = await waiting('Ada Courier', 'office', { reason: 'A parcel', host: 'Sam' });
    expect(shownText(message)).toContain('Name: Ada Courier\nHere for: A parcel\nTo see: Sam');
    const approval = await slack.click(url, message, 'approve');
    expect((await result).status).toBe('granted');
    await expect.poll(() => shownText(about('Ada Courier')[0])).toContain('Approved by Dana Lee (UDANA).');
    expect(hasButtons(about('Ada Courier')[0])).toBe(false);

    await approval.replay();
    await expect.poll(() => approval.replies.map(shownText)).toEqual([expect.stringContaining('changed nothing')]);
    expect(await replyTo(slack.click(url, message, 'deny', { user: 'USAM' }))).toContain('Approved by Dana Lee');
    expect(openings(call)).toHaveLength(1);
  });

  test('the approver and the channel learn that the door did not open', async () => {
    const { call, result, message } = await waiting('Una Lucky');
    world.vapi.fail({ match: new RegExp(call.id), times: 1, status: 500 });
    expect(await replyTo(slack.click(url, message, 'approve'))).toContain('did not open');
    await expect.poll(() => shownText(about('Una Lucky')[0])).toContain('(UDANA), but the door did not open.');
    expect((await result).status).toBe('transfer');
  });

  test('a visitor who is blocked while they wait takes a second button', async () => {
    const { call, result, message } = await waiting('Rex Trouble');
    await world.api('POST', 'office/door-blocks', { name: 'Rex Trouble' });
    const { replies } = await slack.click(url, message, 'approve');
    await expect.poll(() => replies.map(shownText)).toEqual([expect.stringContaining('on the block list')]);
    expect(openings(call)).toEqual([]);
    await slack.click(url, { ...message, blocks: replies[0].blocks }, 'approve_blocked');
    expect((await result).status).toBe('granted');
  });

  test('/door unlock lifts a lockout', async () => {
    const doorstep = new Doorstep(world, 'office');
    for (let call = 0; call < 7; call++) await doorstep.hears('111222, 333444, 555666');
    expect(await door('status')).toContain('Locked out after too many misses: PIN');
    expect(await door('unlock')).toContain('Misses in the last hour: 0.');
  });

  test('of two clicks at once on two replicas, one wins and the other is told', async () => {
    const { result, message } = await waiting('Bo Racer');
    const [yes, no] = await Promise.all([
      slack.click(url, message, 'approve'),
      slack.click(`${second.url}/slack/office`, message, 'deny', { user: 'USAM' }),
    ]);
    const [winner, loser] = (await result).status === 'granted' ? [yes, no] : [no, yes];
    await expect.poll(() => loser.replies).toHaveLength(1);
    expect(winner.replies).toEqual([]);
  });

  test('a click that fails any gate is refused, and the request stays open', async () => {
    const { result, message } = await waiting('Cy Gated');
    for (const acting of [{ secret: 'wrong' }, { skew: -400 }, { skew: 400 }]) {
      expect((await slack.click(url, message, 'approve', acting)).status).toBe(401);
    }
    expect((await fetch(url, { method: 'POST', body: 'payload={}' })).status).toBe(401);
    expect((await slack.click(`${world.url}/slack/silent`, message, 'approve')).status).toBe(404);
    const refusal = (acting) => replyTo(slack.click(url, message, 'approve', acting));
    expect(await refusal({ team: 'T0OTHER' })).toContain('another workspace');
    expect(await refusal({ team: null })).toContain('another workspace');
    expect(await refusal({ channel: 'C0RANDOM' })).toContain("the door's channel");
    const users = ['UELSEWHERE', 'UGUEST', 'USINGLE', 'UGONE', 'UFOYER', 'UOUTSIDER', 'UNOBODY'];
    for (const text of await Promise.all(users.map((user) => refusal({ user })))) {
      expect(text).toContain('Only full members');
    }
    slack.fail({ match: /users\.info/, times: 1, status: 500 });
    expect(await refusal({})).toContain('nothing was changed');

    await slack.click(url, message, 'deny');
    expect((await result).status).toBe('denied');
  });

  test("a visitor's markup is shown as typed, and pings nobody", async () => {
    const name = '<!channel> @everyone <https://x.example|*me*> & co';
    const { call, result, message } = await waiting(name, 'office', { reason: 'x\nApproved by Dana' });
    expect(message.text).toBe('At the door: &lt;!channel&gt; @everyone &lt;https://x.example|*me*&gt; &amp; co');
    expect(JSON.stringify(message.blocks)).not.toContain('mrkdwn');
    expect(shownText(message)).toContain('Here for: x Approved by Dana');
    await call.hangUp();
    await result;
  });

  test('a click after the visitor hung up opens nothing, and says so', async () => {
    const { call, result, message } = await waiting('Di Leaver');
    await call.hangUp();
    expect((await result).status).not.toBe('granted');
    expect(await replyTo(slack.click(url, message, 'approve'))).toContain('The visitor hung up');
    expect(openings(call)).toEqual([]);
    await expect.poll(() => hasButtons(about('Di Leaver')[0])).toBe(false);
  });

  test('a request is posted once, and never once it is settled', async () => {
    const { call, result, message } = await waiting('Ed Twice');
    const id = message.blocks.at(-1).elements[0].value;
    const again = await publishFact(world, 'office', approvalRequested, { expires_at: world.clock.now() }, { id });
    await settle(world, 'approval');
    await call.hangUp();
    await result;
    await world.rows('delete from approval.messages where key = $1', [id]);
    await again();
    await settle(world, 'approval');
    expect(about('Ed Twice')).toHaveLength(1);
  });

  test('when Slack cannot be posted to, the visitor is put through and an alert names the fix', async () => {
    slack.fail({ match: /postMessage/, status: 200, body: { ok: false, error: 'not_in_channel' } });
    const { call, result } = await ring('Flo Unposted');
    expect((await result).status).toBe('transfer');
    await expect.poll(alerts).toContainEqual(expect.stringContaining('/invite'));
    const settled = () => world.events.find(({ type, call_id }) => type === 'approval.settled' && call_id === call.id);
    await expect.poll(() => settled()?.data.outcome).toBe('failed');
  });

  test('a short rate limit is waited out, and a long one is not', async () => {
    async function limitNextPost(seconds) {
      await settle(world, 'door', 'approval');
      slack.fail({ match: /postMessage/, times: 1, status: 429, headers: { 'retry-after': seconds } });
    }
    await limitNextPost('0');
    const { call, result } = await waiting('Gus Limited');
    await call.hangUp();
    await result;
    await limitNextPost('60');
    expect((await (await ring('Hal Limited')).result).status).toBe('transfer');
    expect(about('Hal Limited')).toEqual([]);
  });

  test('Slack is acknowledged before any lookup has answered', async () => {
    slack.fail({ match: /users\.info/, times: 1, delayMs: 3100 });
    const seen = slack.seen.length;
    const { status, replies } = await slack.command(url, 'status');
    expect([status, replies]).toEqual([200, []]);
    await expect.poll(() => slack.seen.slice(seen).map(({ url }) => url)).toContain('/api/users.info');
    expect((await fetch(url, { method: 'POST', body: 'ssl_check=1&token=x' })).status).toBe(200);
  });
});

describe('Socket Mode', () => {
  test('whichever process gets the click, the waiting call at the right site hears of it', async () => {
    await expect.poll(() => slack.sockets).toHaveLength(2);
    for (const [name, site] of Object.entries({ 'Ida North': 'north', 'Jo South': 'south' })) {
      const { result, message } = await waiting(name, site);
      await slack.click('socket', message, 'approve');
      expect((await result).status).toBe('granted');
    }
  });

  test("a command goes to its channel's site, through the same gates", async () => {
    expect(await replyTo(slack.command('socket', 'off', { channel: 'C0DOORSOUTH' }))).toContain('The door is off');
    expect(await replyTo(slack.command('socket', 'off', { channel: 'C0DOORNORTH', user: 'UGUEST' }))).toContain('Only');
    expect(await replyTo(slack.command('socket', 'off', { channel: 'C0RANDOM' }))).toContain('only in');
    expect((await world.api('GET', 'north/door')).enabled).toBe(true);
  });

  test('a lost connection is opened again, also after Slack has failed for a while', async () => {
    slack.fail({ match: /connections\.open/, times: 2, status: 503 });
    const old = [...slack.sockets];
    old[0].send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
    old[1].terminate();
    await expect.poll(() => slack.sockets.filter((socket) => !old.includes(socket))).toHaveLength(2);
    expect(await replyTo(slack.command('socket', 'status', { channel: 'C0DOORNORTH' }))).toContain('The door is on');
  });
});

describe('/door', () => {
  const verify = (utterance) => new Doorstep(world, 'office').hears(utterance);

  test('off and on switch the door, and a replayed command does not', async () => {
    const on = await slack.command(url, 'on');
    await expect.poll(() => on.replies).toMatchObject([{ response_type: 'in_channel' }]);
    expect(await door('OFF')).toContain('Switched off by Dana Lee');
    await on.replay();
    await expect.poll(() => on.replies[1]?.text).toContain('already carried out');
    expect(await door('status')).toContain('The door is off');
    expect(await door('on until monday')).toContain('nothing after it');
    expect(await door('on')).toContain('being answered');
  });

  test('the word of the day is posted once, told on request, and can be replaced', async () => {
    const { word } = await world.api('GET', 'office/door');
    const posted = () =>
      about("Today's word")
        .filter(({ channel }) => channel === slack.channel)
        .map(shownText);
    await expect.poll(posted).toEqual([`Today's word at the door of Harbor Street Studio: ${word}`]);
    expect(await door('word')).toBe(`Today's word: ${word}`);
    expect(await door('word', { user: 'UGUEST' })).not.toContain(word);
    const fresh = (await door('word new')).split(': ')[1];
    await expect.poll(() => posted()[1]).toContain(fresh);
    expect([await verify(word), await verify(fresh)]).toEqual(['unverified', 'granted']);
    const { items } = await world.api('GET', 'office/passes');
    expect(items.find(({ value }) => value === fresh).created_by).toMatch(/ \(U\w+\)$/);
  });

  test('event, visitor and pin make passes that work until they are revoked, and log shows it', async () => {
    expect(await door('event pineapple until 9pm')).toContain('until Mon, Jan 11, 9:00 PM');
    expect(await door('visitor  Katie Marshall host Dana')).toMatch(/Visitor "Katie Marshall".*host: Dana/);
    expect(await door('visitor Lee Later on friday')).toContain('from Fri, Jan 15');
    const [pin] = /\d{6,}/.exec(await door('pin Cleaner weekly mon, thu 08:00-21:00'));
    for (const words of ['pineapple', pin, 'Katie Marshall']) expect(await verify(words)).toBe('granted');
    expect(await door('log 1')).toMatch(/^Mon, Jan 11, 9:\d\d AM · Katie Marshall · let in · name/);
    expect(await door('revoke cleaner')).toContain('Revoked: PIN');
    expect(await door('revoke cleaner')).toContain('nothing was revoked');
    expect([await verify(pin), await verify('Lee Later')]).toEqual(['unverified', 'unverified']);
    expect(world.logLines.join()).not.toMatch(new RegExp(`pineapple|"${pin}`));
  });

  test('a mistake gets help or the reason', async () => {
    expect(await door('')).toMatch(/^\/door status/);
    expect(await door('constructor')).toMatch(/^"constructor" is not a command.*\/door revoke/s);
    expect(await door('pin 123')).toMatch(/six|6/);
    expect(await door(`visitor ${'x'.repeat(4000)}`)).toContain('100');
  });
});

describe('notices', () => {
  test('are posted once after an outage, only where asked for, and blanked by an erasure', async () => {
    slack.fail({ match: /postMessage/, times: 2, status: 503 });
    const call_id = randomUUID();
    const notice = { channels: { slack: true }, title: 'Call back <!here>', text: 'Kay Marker', urgent: true };
    const again = await publishFact(world, 'office', noticeRaised, notice, { call_id });
    await publishFact(world, 'office', noticeRaised, { ...notice, channels: { discord: true } });
    await expect.poll(() => about('Kay Marker')).toMatchObject([{ text: 'Urgent: Call back &lt;!here&gt;' }]);
    await again();
    await settle(world, 'approval');
    expect(about('Kay Marker')).toHaveLength(1);

    const { call, result } = await waiting('Kay Marker at the door');
    await call.hangUp();
    await result;
    await settle(world, 'door', 'approval');
    const person = { call_ids: [call_id, call.id], phones: [] };
    expect(await ask(world.bus, erasePerson, person, { site: 'north' })).toEqual({ slack_messages: 0 });
    expect((await ask(world.bus, exportPerson, person, { site: 'office' })).slack_messages).toHaveLength(2);
    expect(await ask(world.bus, erasePerson, person, { site: 'office' })).toEqual({ slack_messages: 2 });
    await expect.poll(() => JSON.stringify(slack.messages)).not.toContain('Kay Marker');
  });

  test('that come late about an erased caller or customer are not posted', async () => {
    const call_id = randomUUID();
    await ask(world.bus, writeTombstones, { call_ids: [call_id], phones: [] }, { site: 'office' });
    const notice = { channels: { slack: true }, title: 'Call back', text: 'Lee Late' };
    await publishFact(world, 'office', noticeRaised, notice, { call_id });
    await publishFact(world, 'office', noticeRaised, notice, { customer_id: randomUUID() });
    await settle(world, 'approval');
    expect(about('Lee Late')).toEqual([]);
  });
});

test('the check posts nothing, and names the fix', async () => {
  const [office, north] = ['office', 'north'].map((id) => world.foyer.runtime.sites.require(id));
  const { members, scopes, messages } = slack;
  const count = messages.length;
  expect(await checkSlack(office)).toBe('Harbor, channel C0DOOR, over HTTP at /slack/office');
  expect(await checkSlack(north)).toContain('Socket Mode');
  slack.members = ['UDANA'];
  await expect(checkSlack(office)).rejects.toThrow('/invite');
  slack.scopes = ['chat:write', 'commands'];
  await expect(checkSlack(office)).rejects.toThrow('Add users:read');
  Object.assign(slack, { members, scopes });
  expect(messages).toHaveLength(count);
});

test('post, restart, click: decided if the visitor still waits, and else expired', async () => {
  await second.stop();
  await world.restart(['identity', 'door', 'gateway']);
  const before = await world.addReplica(['approval']);
  const [stays, leaves] = [await waiting('Lou Stays'), await waiting('Max Late')];
  await before.stop();
  await world.addReplica(['approval']);

  await slack.click(url, stays.message, 'approve');
  expect((await stays.result).status).toBe('granted');
  await expect.poll(() => shownText(about('Lou Stays')[0])).toContain('Approved by');
  world.clock.advance(31_000);
  expect(await replyTo(slack.click(url, leaves.message, 'approve'))).toMatch(/expired/i);
  expect((await leaves.result).status).toBe('transfer');
  await expect.poll(() => shownText(about('Max Late')[0])).toContain('Expired');
});
