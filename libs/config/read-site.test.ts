import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { readSite } from './read-site.ts';

const BASE = 'name: Acme\ntimezone: Europe/Amsterdam\n';

function read(site, { files = {}, env = {}, services = SERVICE_NAMES } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'foyer-sites-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'acme'));
  for (const [name, text] of Object.entries({ ...files, 'acme/site.yaml': site }))
    writeFileSync(join(root, name), text);
  return readSite(join(root, 'acme'), { env, services });
}

test('a name, a zone and one line are enough', () => {
  expect(read(`${BASE}reception:\n`)).toMatchObject({ id: 'acme', reception: { notice: 60 } });
});

test.each([
  [
    'timezone: Mars/Olympus\nname: A\nreception:',
    /site\.yaml: timezone: "Mars\/Olympus" is not understood\. Name an IANA/,
  ],
  ['timezone: EST\nname: A\nreception:', /timezone: .*IANA/],
  ['timezone: UTC\nreception:', /site\.yaml: name: This key is required/],
  [BASE, /Add a `reception` section/],
  [`${BASE}reception:\n  notise: 1h`, /reception: "notise" is not a key\. Did you mean "notice"\?/],
  [`${BASE}reception:\n  notice: 60`, /reception\.notice: .*with a unit/],
  [`${BASE}reception:\n  hours: {mon-fri: 9:00-5:00}`, /reception\.hours.*mon-fri.*end after they start/],
  [`${BASE}reception:\n  hours: {mon-fri: 08:00-18:00, fri: 08:00-12:00}`, /named twice/],
  [`${BASE}reception:\n  hours: {mon: 08:00-18:00-late}`, /reception\.hours.*such as 08:00-18:00/],
  [`${BASE}door:\n  callers: ["+31201234567"]`, /office_phone: A door needs somewhere/],
  [`${BASE}reception:\n  secret: \${LINE_SECRET}`, /reception\.secret: LINE_SECRET is not set/],
  [`${BASE}reception:\n\tnotice: 1h`, /site\.yaml: Tabs are not allowed.*line 4/],
  [Buffer.from(`\ufeff${BASE}`, 'utf16le'), /not UTF-8/],
])('a mistake names the file, the key and the fix: %#', (site, message) => {
  expect(() => read(site)).toThrow(message);
});

test('a file reads the same however it was typed or saved', () => {
  const clean = read(
    `${BASE}office_phone: "+31201234567"\nreception:\n  hours:\n    mon-tue: 08:00-12:00, 13:00-18:00\n`,
  );
  const typed = `\ufeff${BASE}office_phone: +31201234567\nreception:\n  hours:\n    Monday – Tuesday: [1pm to 6 PM, 8:00-12:00]\n    sun: closed\n`;
  expect({ ...read(typed.replaceAll('\n', '\r').replaceAll('  ', '\u00a0 ')), dir: '' }).toEqual({ ...clean, dir: '' });
});

test('a site inherits defaults, but neither their hours beside its own nor a line that it lacks', () => {
  const defaults = 'country: NL\nreception: {notice: 2h, hours: {sat: 09:00-12:00}}\ndoor: {digits: "9"}';
  const site = read(`${BASE}reception: {hours: {mon: 09:00-12:00}}`, { files: { 'defaults.yaml': defaults } });
  expect(site).toMatchObject({ country: 'NL', reception: { notice: 120 } });
  expect(site.reception.hours.map((shifts) => shifts.length)).toEqual([1, 0, 0, 0, 0, 0, 0]);
  expect(site.door).toBeUndefined();
});

test("an inherited webhook that is named after a line is kept beside the site's own", () => {
  const hook = `{url: "https://example.com/hook", secret: whsec_${'a'.repeat(32)}}`;
  const files = { 'defaults.yaml': `webhooks: {door: ${hook}}` };
  const site = read(`${BASE}reception:\nwebhooks: {crm: ${hook}}`, { files });
  expect(Object.keys(site.webhooks)).toEqual(['door', 'crm']);
});

test("a site's own calling hours leave the inherited ones quiet", () => {
  const files = { 'defaults.yaml': 'reception: {calling_hours: {sun: 09:00-20:00}}' };
  const { reception } = read(`${BASE}reception: {calling_hours: {mon: 10:00-12:00}}`, { files });
  expect(reception.calling_hours.flat()).toEqual([{ start: 600, end: 720 }]);
});

test('a key with no value drops what the site would inherit', () => {
  const files = { 'defaults.yaml': 'reception: {notice: 2h}' };
  expect(read(`${BASE}reception:\n  notice:`, { files }).reception.notice).toBe(60);
});

test("a secret comes from the site's .env first, is needed only by its readers, and never prints", () => {
  const file = `${BASE}reception:\n  secret: \${LINE_SECRET}`;
  const site = read(file, { files: { 'acme/.env': 'LINE_SECRET=own-value' }, env: { LINE_SECRET: 'shared' } });
  expect(site.reception.secret.reveal()).toBe('own-value');
  expect(JSON.stringify(site)).not.toContain('own-value');
  expect(() => read(file, { services: ['notifier'] }).reception.secret.reveal()).toThrow('not set');
});
