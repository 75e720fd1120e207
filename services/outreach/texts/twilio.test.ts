import { createEmulator } from 'emulate';
import { expect, onTestFinished, test } from 'vitest';
import { FakeServer } from '#infra/fakes/fake-server.ts';
import { freePort } from '#infra/free-port.ts';
import { outreachKeys } from '#libs/config/sections/outreach.ts';
import { Twilio } from './twilio.ts';

test('the client sends, finds and verifies with a Twilio that we did not write', async () => {
  const foyer = new FakeServer();
  foyer.app.post('/twilio/green', async () => '');
  await foyer.start();
  const [sms_url, from, to] = [`${foyer.url}/twilio/green`, '+17275550180', '+17275550142'];
  const account = { sid: `AC${'0'.repeat(32)}`, auth_token: 'token', friendly_name: 'GreenScape' };
  const port = await freePort();
  const address = { hostname: '127.0.0.1', port, baseUrl: `http://127.0.0.1:${port}` };
  const seed = { twilio: { account, phone_numbers: [{ phone_number: from, sms_url }] } };
  const emulator = await createEmulator({ service: 'twilio', ...address, seed });
  onTestFinished(() => Promise.all([emulator.close(), foyer.stop()]));
  const settings = { account_sid: account.sid, auth_token: account.auth_token, from, api_url: emulator.url };
  const twilio = new Twilio(outreachKeys.twilio.parse(settings));

  expect(await twilio.account()).toMatchObject({ status: 'active' });
  expect(await twilio.textingNumber(from)).toMatchObject({ phone_number: from });
  const sid = await twilio.send(to, 'Café & co: booked for 9:00.', undefined);
  expect(await twilio.findSent(to, 'Café & co: booked for 9:00.', new Date())).toBe(sid);
  expect(await twilio.findSent(to, 'Café & co: booked for 9:30.', new Date())).toBeUndefined();

  await fetch(`${emulator.url}/_twilio/simulate/inbound-message`, {
    method: 'POST',
    headers: { authorization: `Basic ${btoa(`${account.sid}:${account.auth_token}`)}` },
    body: new URLSearchParams({ To: from, From: to, Body: 'Stop, s’il vous plaît' }),
  });
  const [{ headers, body }] = foyer.seen;
  const isSigned = (form) => twilio.isSigned(sms_url, new URLSearchParams(form), headers['x-twilio-signature']);
  expect([isSigned(body), isSigned({ ...body, Body: 'START' })]).toEqual([true, false]);
});
