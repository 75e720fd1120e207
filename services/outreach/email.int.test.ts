import { hash } from 'node:crypto';
import { connect, createServer } from 'node:net';
import { afterAll, afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { scratchMail } from '#eval/testing/mail-server.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { settle } from '#eval/testing/settle.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';
import { sampleSite, worldForFile, worldForTest } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { noticeRaised } from '#libs/contracts/events/shared.ts';
import { sendCode } from '#libs/contracts/outreach.ts';
import { checkEmail } from './checks.ts';

const OWNER = 'owner@example.com';
const mail = await scratchMail().catch((error) => {
  if (!(error instanceof SetupError)) throw error;
  console.warn(`The email tests are skipped. ${error.message}`);
});
const port = mail?.port ?? 0;
const emailAt = (port, from = 'GreenScape <desk@example.com>') => ({
  smtp_url: `smtp://desk:p%40ss@127.0.0.1:${port}`,
  from,
});
const reception = { crews: 20, teams: [{ name: 'office' }, { name: 'field', notify: { email: 'field@example.com' } }] };
const world = await worldForFile({
  pace: { retryDelaysMs: Array(200).fill(150) },
  sites: {
    green: sampleSite('greenscape', { email: emailAt(port), languages: ['en', 'es'], reception }),
    owned: sampleSite('greenscape', {
      email: emailAt(port, 'other@example.com'),
      reception,
      owner_notices: { email: [OWNER], bookings: true, calls: true, summary_at: '6pm' },
    }),
  },
});
afterAll(() => mail?.stop());
afterEach(() => mail.refuse());

const idle = () => settle(world, 'calendar', 'crm', 'outreach');
const subjectsTo = async (address) => (await mail.mailTo(address)).map(({ subject }) => subject);
const linkIn = ({ text }) => /http\S+/.exec(text)[0];
const alerts = async (kind) => (await world.api('GET', 'green/alerts')).items.filter((alert) => alert.kind === kind);
const tell = (address, title = 'Hello') =>
  publishFact(world, 'green', noticeRaised, { channels: { email: [address] }, title, text: '' });
const post = (path, body, token?) =>
  fetch(`${world.url}/api/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });

const changing =
  (id, site = 'green') =>
  async (verb, body = {}) => {
    await world.api('POST', `${site}/appointments/${id}/${verb}`, body);
    await idle();
  };

async function bookFor(email, site = 'green', details = {}) {
  const customer = await world.api('POST', `${site}/customers`, { name: 'Maria Lopez', email });
  const booking = { customer_id: customer.id, service: 'Design call', start_time: '2027-01-19T10:00', ...details };
  const { id } = await world.api('POST', `${site}/appointments`, booking);
  await idle();
  return { customer, change: changing(id, site) };
}

describe.runIf(mail)('customers', () => {
  test('get one invitation, which a move and a cancellation update', async () => {
    const { change } = await bookFor('maria@example.com');
    await change('move', { start_time: '2027-01-20T14:00' });
    await change('cancel');
    const mails = await mail.mailTo('maria@example.com');
    const field = (name) => mails.map(({ invitation }) => new RegExp(`^${name}:(.*)`, 'm').exec(invitation)[1]);
    expect(mails[0].subject).toBe('GreenScape Landscaping: Design call is booked for Tue, Jan 19, 10:00 AM.');
    expect(field('METHOD')).toEqual(['REQUEST', 'REQUEST', 'CANCEL']);
    expect(field('DTSTART')).toEqual(['20270119T150000Z', '20270120T190000Z', '20270120T190000Z']);
    expect(field('SEQUENCE')).toEqual(['1', '2', '3']);
    expect(new Set(field('UID')).size).toBe(1);
  });

  test("get a series' later visits in a file, under the ids that later changes use", async () => {
    const series = { start_time: '2027-01-21T10:00', repeat: 'weekly', last_day: '2027-02-04', override: true };
    const { change, customer } = await bookFor('vera@example.com', 'green', series);
    const { items } = await world.api('GET', `green/appointments?customer_id=${customer.id}`);
    await changing(items[1].id)('move', { start_time: '2027-01-29T10:00' });
    await change('cancel', { scope: 'following' });
    const [booked, moved, cancelled] = await mail.mailTo('vera@example.com');
    const all = (name, text) => text.match(new RegExp(`(?<=^${name}:).*`, 'gm'));
    expect(all('DTSTART', booked.invitation + booked.visits)).toEqual([
      '20270121T150000Z',
      '20270128T150000Z',
      '20270204T150000Z',
    ]);
    expect([all('UID', moved.invitation), moved.visits]).toEqual([all('UID', booked.visits).slice(0, 1), '']);
    expect(all('STATUS', cancelled.visits)).toEqual(['CANCELLED', 'CANCELLED']);
  });

  test('unsubscribe with one click, but not by a filter that opens the link; it outlasts erasure', async () => {
    const { change, customer } = await bookFor('ida@example.com');
    const link = (await mail.mailTo('ida@example.com'))[0].headers['List-Unsubscribe'][0].slice(1, -1);
    expect(await (await fetch(link)).text()).toContain('Unsubscribe');
    await change('move', { start_time: '2027-01-20T14:00' });
    const clicked = await fetch(link, { method: 'POST', body: new URLSearchParams('List-Unsubscribe=One-Click') });
    expect(await clicked.text()).toContain('You are unsubscribed.');
    await change('cancel');
    expect(await subjectsTo('ida@example.com')).toHaveLength(2);
    expect((await fetch(`${link}0`)).status).toBe(404);

    expect(JSON.stringify(await world.api('GET', `green/customers/${customer.id}/export`))).toContain('has moved to');
    await world.api('POST', `green/customers/${customer.id}/erase`, {});
    expect(JSON.stringify(await world.api('GET', 'green/emails'))).not.toContain('ida@');
    const kept = JSON.stringify(await world.rows('select * from outreach.email_choices'));
    expect(kept).not.toContain(hash('sha256', 'ida@example.com'));
    await bookFor('ida@example.com');
    expect(await subjectsTo('ida@example.com')).toHaveLength(2);
  });

  test('whose address was only spoken get one email, in their language, until they ask for more', async () => {
    const call = world.call('green', 'reception', { from: '+17275550151' });
    await call.tool('create_client', { full_name: 'Rosa Vega', email: 'rosa@example.com', language: 'es' });
    const { slots } = await call.tool('check_availability', {
      when: '2027-01-21T10:00',
      service: 'Design call',
      language: 'es',
    });
    const { appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id, language: 'es' });
    await idle();
    await changing(appointment_id)('move', { start_time: '2027-01-22T10:00' });
    const [first, ...more] = await mail.mailTo('rosa@example.com');
    expect([first.subject, more]).toEqual([expect.stringMatching(/Su cita de asesoría de diseño es el jue.*21/), []]);

    await fetch(linkIn(first), { method: 'POST', body: new URLSearchParams('keep=yes') });
    await changing(appointment_id)('cancel');
    expect((await subjectsTo('rosa@example.com'))[1]).toContain('queda cancelada');
  });
});

describe.runIf(mail)('the owner', () => {
  test('gets bookings, calls, the summary, and the callbacks of a team that has no channel', async () => {
    await bookFor('noor@example.com', 'owned', {
      address: '12 Bay St, St. Petersburg, FL 33701',
      notes: 'Mind the dog',
    });
    const call = world.call('owned', 'reception', { from: '+17275550152' });
    await call.tool('request_callback', { reason: 'A quote', team: 'office' });
    await call.tool('request_callback', { reason: 'A rut in the lawn', team: 'field' });
    await call.end();
    await expect.poll(() => subjectsTo(OWNER)).toHaveLength(3);
    await idle();
    world.clock.set('2027-01-11T18:00:05-05:00');
    await expect.poll(() => subjectsTo(OWNER)).toContainEqual(expect.stringContaining('Summary of the day'));

    const about = async (words) => (await mail.mailTo(OWNER)).find(({ subject }) => subject.includes(words))?.text;
    expect(await about('New booking')).toMatch(
      /Jan 19, 10:00 AM.*Maria Lopez.*12 Bay St.*Mind the dog.*schedule\?open=/s,
    );
    expect(await about('New callback for office')).toMatch(/5550152.*A quote.*#\/sites\/owned\//s);
    expect(await about('Call from +17275550152')).toContain(`calls/${call.id}`);
    expect(await about('New callback for field')).toBeUndefined();
    expect((await subjectsTo('field@example.com'))[0]).toContain('New callback for field');
    expect([await world.api('GET', 'owned/reach'), await world.api('GET', 'green/reach')]).toEqual([
      { unreached_teams: [] },
      { unreached_teams: ['office'] },
    ]);
  });

  test("a caller's words cannot add a header", async () => {
    await tell('pat@example.com', 'Hi\r\nBcc: eve@example.com');
    await idle();
    expect([await subjectsTo('pat@example.com'), await subjectsTo('eve@example.com')]).toEqual([
      [expect.stringContaining('Bcc: eve')],
      [],
    ]);
  });
});

describe.runIf(mail)('secrets', () => {
  async function everythingKept() {
    const tables = await Promise.all(
      ['emails', 'jobs', 'outbox'].map((table) => world.rows(`select * from outreach.${table}`)),
    );
    return JSON.stringify([tables, world.events, world.logLines]);
  }

  test('a code goes at once, and is kept nowhere', async () => {
    const request = { to: { email: 'code@example.com' }, code: '481516', language: 'es' };
    expect(await ask(world.bus, sendCode, request, { site: 'green' })).toEqual({ sent: true });
    expect((await mail.mailTo('code@example.com'))[0].text).toContain('su código es 481516');
    await mail.refuse('Sender');
    expect(await ask(world.bus, sendCode, request, { site: 'green' })).toEqual({ sent: false });
    expect(await everythingKept()).not.toMatch(/\b481516\b/);
  });

  test('a caller proves who they are by a code to the email that the owner entered', async () => {
    const ann = { name: 'Ann Lee', phone: '+18135550161', email: 'proof@example.com' };
    const { id } = await world.api('POST', 'green/customers', ann);
    const call = world.call('green', 'reception', { from: ann.phone });
    await call.tool('update_client', { email: 'changed@example.com' });
    expect(await call.tool('verify_code')).toMatchObject({ status: 'sent', said: expect.stringMatching(/email/) });
    const [code] = /\b\d{6}\b/.exec((await mail.mailTo(ann.email))[0].text);
    expect(await call.tool('verify_code', { code })).toMatchObject({ status: 'verified' });
    expect(await world.api('GET', `green/customers/${id}`)).toMatchObject({ email: 'changed@example.com' });
  });

  test('an invitation and a few sign-in links are emailed to a user, and to nobody else', async () => {
    const invite = async (name, sites) => (await post('users', { name, sites }, world.adminToken)).json();
    expect(await invite('sam@example.com', ['green'])).toMatchObject({ emailed: true });
    // One site's mailbox must not hold a way into another site.
    expect(await invite('agency@example.com', 'all')).toMatchObject({ emailed: false });
    for (const name of ['agency', 'nobody', 'Sam', 'sam', 'sam', 'sam']) {
      expect(await (await post('session/email', { email: `${name}@example.com` })).json()).toEqual({});
    }
    await expect.poll(() => subjectsTo('sam@example.com')).toHaveLength(3);
    const secrets = (await mail.mailTo('sam@example.com')).map((each) => linkIn(each).split('/').at(-1));
    for (const secret of secrets) expect((await post('session', { secret })).status).toBe(200);
    expect(await everythingKept()).not.toMatch(new RegExp(secrets.join('|')));
    expect(
      (await world.rows("select address from outreach.emails where kind = 'sign_in'")).map(({ address }) => address),
    ).toEqual(Array(3).fill('sam@example.com'));
  });
});

describe.runIf(mail)('when the server fails', () => {
  test('mail is tried again and goes once, and the problem clears', async () => {
    await mail.refuse('Sender');
    await tell('late@example.com');
    await expect
      .poll(() => alerts('work_failing'))
      .toMatchObject([{ message: expect.stringMatching(/^Emailing the team keeps failing/) }]);
    await mail.refuse();
    await expect.poll(() => alerts('work_failing')).toEqual([]);
    expect(await subjectsTo('late@example.com')).toHaveLength(1);
  });

  test('an address that it refuses is not tried again', async () => {
    await mail.refuse('Recipient', 550);
    await tell('typo@example.com');
    await idle();
    expect((await world.api('GET', 'green/emails?limit=1')).items).toMatchObject([{ status: 'failed' }]);
    await expect.poll(() => alerts('email_refused')).toHaveLength(1);
  });

  test('the check sends nothing, and names the fix', async () => {
    const site = world.foyer.runtime.sites.require('green');
    expect(await checkEmail(site)).toContain('answers');
    const smtp_url = { reveal: () => `smtp://desk:old@127.0.0.1:${mail.port}` };
    await expect(checkEmail({ email: { ...site.email, smtp_url } })).rejects.toThrow('user and password');
  });

  test('mail is not doubled, though outreach is killed before it hears that the server has it', async () => {
    let deaf = true;
    const relay = createServer((client) => {
      const server = connect(mail.port, '127.0.0.1').on('error', () => {});
      client
        .on('error', () => {})
        .on('close', () => server.destroy())
        .pipe(server);
      server.on('data', (answer) => (deaf && answer.includes('queued')) || client.write(answer));
    });
    await new Promise((resolve) => relay.listen(0, '127.0.0.1', resolve));
    const sites = { green: sampleSite('greenscape', { email: emailAt(relay.address().port) }) };
    const own = await worldForTest({ only: ['gateway'], now: new Date().toISOString(), sites });
    onTestFinished(() => void relay.close());
    const doomed = await spawnFoyer(
      ['up', '--only', 'outreach', '--sites', own.sitesDir],
      own.dir,
      own.env,
      'outreach',
    );
    onTestFinished(() => doomed.stop('SIGKILL'));
    await publishFact(own, 'green', noticeRaised, {
      channels: { email: ['once@example.com'] },
      title: 'Once',
      text: '',
    });
    await expect.poll(() => subjectsTo('once@example.com')).toHaveLength(1);
    await doomed.stop('SIGKILL');
    expect(await own.rows('select status from outreach.emails')).toEqual([{ status: 'sending' }]);

    deaf = false;
    await own.rows("update outreach.jobs set leased_until = '-infinity'");
    await own.addReplica(['outreach']);
    await settle(own, 'outreach');
    expect(await subjectsTo('once@example.com')).toHaveLength(1);
  });
});
