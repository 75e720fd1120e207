import { expect, test } from 'vitest';
import { callerNumber } from './caller-number.ts';
import { isVapiUrl } from './control.ts';
import { answerWithOffice } from './transfer.ts';

const site = {
  country: 'US',
  languages: ['en'],
  office_phone: '+17275550100',
  door: { callers: ['+17275550111'] },
  vapi: { api_url: 'http://127.0.0.1:9000' },
};
const call = { id: 'c', web: false, outbound: false, dialled: '+17275550199' };

test.each([
  '(727) 555-0142',
  'sip:+17275550142@sip.example.com',
  'sips:7275550142@203.0.113.125:5061;user=phone',
  '"Ann" <sip:%2B17275550142;npdi@example.com>',
  'tel:+1-727-555-0142',
])("caller id %s gives the caller's number", (from) => {
  expect(callerNumber(site, { ...call, from })).toBe('+17275550142');
});

test.each([
  { from: '{{customer.number}}' },
  { from: 'anonymous' },
  { from: '0000000000' },
  { from: '+11234567890' },
  { from: '+18888888888' },
  { from: 'sip:anonymous@203.0.113.125' },
  { from: 'anonymous@203.201.213.125' },
  { from: '203.201.213.125' },
  { from: 'sip:1001@7275550142.example.com' },
  { from: 'sip:+17275550100@example.com' },
  { from: '+266696687' },
  { from: '+17275550100' },
  { from: '+17275550111' },
  { from: '+17275550199' },
  { from: '+17275550123', forwarded_from: '7275550123' },
  { from: '+17275550142', web: true },
])('%j is no number', (fields) => {
  expect(callerNumber(site, { ...call, ...fields })).toBeUndefined();
});

test('a call is never sent back to the office that forwarded it', () => {
  expect(answerWithOffice(site, call)).toMatchObject({ transfer: { number: '+17275550100' } });
  expect(answerWithOffice(site, { ...call, forwarded_from: '+17275550100' })).toHaveProperty('refusal');
});

test("a control URL is trusted only on Vapi's hosts or the configured origin", () => {
  const trusted = ['https://phone.aws.vapi.ai/x/control', 'http://127.0.0.1:9000/control'];
  const others = [
    'http://phone.vapi.ai/x',
    'https://notvapi.ai/x',
    'https://vapi.ai.example.com/',
    'http://127.0.0.1:9001/',
    'x',
  ];
  expect([...trusted, ...others].filter((url) => isVapiUrl(site, url))).toEqual(trusted);
});
