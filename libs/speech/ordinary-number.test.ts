import { expect, test } from 'vitest';
import { isOrdinaryNumber } from './ordinary-number.ts';

test.each([
  ['a local number', '+17275550160', 'US', true],
  ['a toll-free number', '+18005550160', 'US', true],
  ['a 900 number', '+19005550160', 'US', false],
  ['Jamaica, which shares the country code', '+18765550160', 'US', false],
  ['a London line', '+442079460123', 'GB', true],
  ['an 03 number', '+443069990123', 'GB', true],
  ['an 09 number', '+449098790123', 'GB', false],
  ['an 070 number, which looks like a mobile', '+447012345678', 'GB', false],
])('whether to ring %s', async (_what, phone, country, allowed) => {
  expect(await isOrdinaryNumber(phone, country)).toBe(allowed);
});
