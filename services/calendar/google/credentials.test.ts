import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { checkSettings } from './credentials.ts';

const key = JSON.stringify({ client_email: 'foyer@example.com', private_key: 'hush' });

test.each([
  [{ reception: { crews: [{ name: 'North', calendar: 'north' }] } }, /google: A crew has a `calendar`/],
  [{ google: { service_account: key } }, /google.calendar: Name a calendar/],
  [{ google: { service_account: key, calendar: 'primary' } }, /service account's own calendar/],
  [{ google: { service_account: 'key.json', calendar: 'main' } }, /google.service_account: There is no such file/],
  [
    { google: { service_account: '{"private_key": "hush', calendar: 'main' } },
    /^(?!.*hush).*not a service account's key/,
  ],
])('a start is refused with the key and the fix: %#', (keys, message) => {
  const site = siteFile.parse({ name: 'Shop', timezone: 'UTC', reception: {}, ...keys });
  expect(() => checkSettings({ ...site, id: 'shop', dir: '/nowhere/shop' })).toThrow(message);
});

test('a service account cannot be told to invite customers', () => {
  const google = { service_account: key, calendar: 'main', invite_customer: true };
  expect(() => siteFile.parse({ name: 'Shop', timezone: 'UTC', google })).toThrow('Use `oauth`');
});
