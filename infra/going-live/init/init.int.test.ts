import { appendFileSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { worldForFile } from '#eval/testing/start-world.ts';
import { SimulatedCall } from '../../simulator/call.ts';
import { TRADES } from './trades.ts';

const world = await worldForFile({ sites: { first: { name: 'First', timezone: 'UTC', reception: {} } } });
const MAIL = ['--smtp-url', 'smtp://127.0.0.1:9', '--email-from', 'desk@example.com'];
const init = (id, ...flags) =>
  runFoyer(['init', id, '--name', 'Acme', '--timezone', 'America/New_York', '--sites', world.sitesDir, ...flags]);
const served = async (id) => {
  await expect.poll(() => world.foyer.runtime.sites.get(id)).toBeDefined();
  return world.foyer.runtime.sites.require(id);
};
const steps = async (id) => (await world.api('GET', `${id}/checklist`)).items;

test.each(['lawn', 'salon', 'clinic', 'trades', 'other'])(
  'the %s template offers times, and tells a caller no price, terms or note',
  async (trade) => {
    expect(await init(trade, '--trade', trade, ...MAIL)).toMatchObject({ status: 0 });
    const { reception } = await served(trade);
    expect(reception.identity).toBe(trade === 'clinic' ? 'code' : 'caller_id');
    expect([reception.cancellation, ...reception.services.flatMap(({ price, terms }) => [price, terms])].join('')).toBe(
      '',
    );

    const address = { url: `${world.url}/vapi/${trade}/reception`, secret: reception.secret.reveal() };
    const call = new SimulatedCall({ ...address, vapi: world.vapi, now: world.clock.now }, { from: '+17275550142' });
    const heard = [await call.answer()];
    const { outline } = TRADES[trade];
    for (const query of Object.keys(outline)) heard.push(await call.tool('search_knowledge_base', { query }));
    for (const note of ['Write under each', ...Object.values(outline)])
      expect(JSON.stringify(heard)).not.toContain(note);
    const slots = await world.api('GET', `${trade}/slots?service=${reception.services[0].name}`);
    expect(slots.items.length).toBeGreaterThan(0);
    expect((await steps(trade)).filter(({ done }) => done)).toEqual([]);
  },
);

test("a new site's personas wait for a model, and a plain eval plays Foyer's own scenarios", async () => {
  const cwd = mkdtempSync(join(world.dir, 'owner-'));
  await runFoyer(['init', '--name', 'Acme', '--trade', 'salon'], { cwd });
  const { status, stderr } = await runFoyer(['eval', '--only', 'opening hours'], { cwd });
  expect(stderr).toMatch(/Your 28 personas need a model.*Foyer's own scenarios/s);
  expect(status).toBe(0);
});

test('a clinic with no mail server is told so, and is served once it has one', async () => {
  expect((await init('later', '--trade', 'Clinic')).stdout).toMatch(
    /1\. Set SMTP_URL and EMAIL_FROM.*docs\/clinics\.md/s,
  );
  await expect.poll(() => world.logLines.join()).toContain('SMTP_URL is not set');
  appendFileSync(join(world.sitesDir, 'later/.env'), 'SMTP_URL=smtp://127.0.0.1:9\nEMAIL_FROM=desk@example.com\n');
  await served('later');
});

test('a door has only a door, and a trade that is unknown gets the choices', async () => {
  await init('door', '--trade', 'door', '--callbox', '7275550111', '--office-phone', '7275550100');
  expect((await served('door')).reception).toBeUndefined();
  expect((await steps('door')).map(({ step }) => step)).toEqual(['door', 'number']);
  expect((await init('x', '--trade', 'baker')).stderr).toContain('Choose from: lawn, salon');
  expect(await steps('first')).toEqual([]);
});
