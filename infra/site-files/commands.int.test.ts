import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { worldForFile } from '#eval/testing/start-world.ts';

const world = await worldForFile({ sites: { other: { name: 'Other', timezone: 'UTC', reception: {} } } });
const dir = join(world.sitesDir, 'shop');
const file = join(dir, 'site.yaml');
const YAML = `# Kept in git.
name: Spoke & Chain # as on the sign
timezone: America/Chicago
office_phone: \${OFFICE}

reception:
  secret: zq-line-secret
  numbers: []
  hours:
    mon-fri: 09:00-17:00 # not lunch
    sat: 10:00-12:00
  closed: [2027-07-05]   # holidays
  crews:
    - { name: Ada, services: [Tune-up, Fitting] }
  services:
    # The one that most callers want.
    - name: Tune-up
      duration: 1h # with a test ride
      price: \${PRICE}
    - { name: Fitting, duration: 2h }
  teams: [{ name: floor }, { name: workshop, sla: 2h }]
  knowledge: [prices.md, old.md]
`;
mkdirSync(join(dir, 'scenarios'), { recursive: true });
writeFileSync(join(world.sitesDir, 'defaults.yaml'), 'reception: { notice: 2h, on_call: "+17275550109" }\n');
for (const [name, text] of Object.entries({
  '.env': 'OFFICE=+17275550100\nPRICE=$60',
  'prices.md': 'A tube is $8.',
  'old.md': 'We sell skis.',
  'scenarios/edits.yaml': `- name: The owner's service is booked
  script:
    - { tool: check_availability, args: { service: Wheel build, when: tomorrow }, gives: available }`,
  'site.yaml': YAML,
}))
  writeFileSync(join(dir, name), text);

const place = ['--sites', world.sitesDir, '--data', join(world.dir, 'data')];
const foyer = (...args) => runFoyer([...args, ...place], { world });
const settings = () => world.api('GET', 'shop/settings');
const inForce = () => world.foyer.runtime.sites.get('shop');

test('show says where each value comes from, and doctor names a conflict', async () => {
  await expect.poll(inForce).toBeDefined();
  const { reception } = await settings();
  const [tune, fitting] = reception.services;
  await world.api('PATCH', 'shop/settings', {
    name: 'Spoke: & "Chain"',
    texts: { reminders: false },
    reception: {
      hours: { 'mon-fri': '08:00-17:00' },
      closed: ['2027-07-05', '2027-12-24..2027-12-31'],
      on_call: null,
      crews: [{ name: 'Ada' }],
      services: [{ name: 'Wheel build', duration: '3h' }, { ...tune, name: 'Service', duration: '90m' }, fitting],
      documents: [
        { name: 'prices.md', text: 'A tube is $9.' },
        { name: 'Parking', text: '# Parking\n\nBehind the shop.\n' },
      ],
    },
  });
  writeFileSync(file, YAML.replace('Spoke & Chain', 'Spokes').replace('numbers: []', 'numbers: []\n  horizon: 9d'));
  await expect.poll(() => inForce().reception.horizon).toBe(9 * 1440);

  const { stdout } = await foyer('site', 'show', 'shop');
  for (const line of [
    /^timezone +America\/Chicago +site\.yaml$/m,
    /^reception\.notice +2h +defaults\.yaml$/m,
    /^reception\.assistant_name +Sophie +default$/m,
    /^reception\.services\/Tune-up +name Service; duration 90m.* owner \(admin, 2027-01-11\)$/m,
    /^reception\.documents\/old\.md +removed +owner/m,
    /^name .* the file has changed too: .* → Spokes$/m,
    /^reception\.secret +\(hidden\) +site\.yaml$/m,
  ])
    expect(stdout).toMatch(line);
  expect(stdout).not.toContain('zq-');
  const { items } = JSON.parse((await foyer('doctor', '--site', 'shop', '--json')).stdout);
  expect(items).toContainEqual({
    name: 'shop: settings',
    ok: false,
    detail: expect.stringMatching(/^name: admin and/),
  });
});

test('eval plays what is in force, also with no Foyer to ask', async () => {
  const { status, stdout, stderr } = await runFoyer(['eval', '--site', 'shop', ...place], { cwd: world.dir });
  expect([stderr + stdout, status]).toEqual([expect.stringContaining('1/1 pass'), 0]);
});

test("pull writes only the owner's edits, keeps comments and references, and leaves the same in force", async () => {
  const { services } = (await settings()).reception;
  await world.api('PATCH', 'shop/settings', {
    reception: { services: [...services, { name: 'Wash', duration: '1h' }] },
  });
  const before = await settings();
  expect(await foyer('site', 'pull', 'shop')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Business name: .*replaces the file's own change/),
  });
  const text = readFileSync(file, 'utf8');
  expect(text.match(/(^| )# [^P].*/gm)).toEqual(YAML.match(/(^| )# .*/gm));
  for (const line of [
    'office_phone: ${OFFICE}',
    'price: ${PRICE}',
    '    - { name: Fitting, duration: 2h }',
    '  teams: [{ name: floor }, { name: workshop, sla: 2h }]',
    'duration: 90m # with a test ride',
    'id: Tune-up',
  ])
    expect(text).toContain(line);
  expect(readFileSync(join(dir, 'prices.md'), 'utf8')).toBe('A tube is $9.');

  const own = async () => (await world.api('GET', 'shop/settings/edits')).edits.filter(({ pulled }) => !pulled);
  await expect.poll(own).toEqual([]);
  expect(await settings()).toEqual(before);
  expect((await foyer('site', 'pull', 'shop')).stdout).toContain('already');
});

test('pull leaves the file alone if an edit would change another value through an anchor', async () => {
  const anchored = YAML.replace('  hours:\n', '  hours: &open\n').replace('sla: 2h', 'hours: *open');
  writeFileSync(file, anchored);
  await expect.poll(() => inForce().name).toBe('Spoke & Chain');
  await world.api('PATCH', 'shop/settings', { reception: { hours: { sat: '10:00-12:00' } } });
  expect(await foyer('site', 'pull', 'shop')).toMatchObject({ status: 1, stderr: expect.stringContaining('anchor') });
  expect(readFileSync(file, 'utf8')).toBe(anchored);
});
