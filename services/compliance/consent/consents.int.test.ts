import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { textConsentChanged } from '#libs/contracts/events/outreach.ts';

const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    other: sampleSite('greenscape', { vapi: { api_key: undefined } }),
    office: sampleSite('office'),
  },
});

const consentsOf = async ({ id }, site = 'green') =>
  (await world.api('GET', `${site}/consents?vapi_call_id=${id}`)).items;
async function consentOf(call, site) {
  await expect.poll(() => consentsOf(call, site)).toHaveLength(1);
  return (await consentsOf(call, site))[0];
}
const record = ({ id }) => ({
  presignedMonoUrl: world.vapi.record(id, { type: 'audio/wav', audio: Buffer.from('RIFF') }),
});
const recordingOf = async ({ id }) => (await world.request('GET', `green/calls/${id}/recording`)).json();

test.each([
  ['green', 'reception', '+17275550142', '+17275550142'],
  ['office', 'door', '+17275550111', null],
])('five reports at %s give one row, with the greeting that we gave', async (site, line, from, phone) => {
  const call = world.call(site, line, { from });
  const { assistant } = await call.answer();
  await Promise.all(Array.from({ length: 5 }, () => call.end({ assistant: { firstMessage: 'Not what was said' } })));
  await settle(world, 'compliance');
  expect(await consentOf(call, site)).toMatchObject({
    line,
    phone,
    disclosure: 'given',
    disclosure_text: assistant.firstMessage,
    disclosure_source: 'answer',
  });
  expect(await consentsOf(call, 'other')).toEqual([]);
});

test("a call that we did not answer takes the report's first message, else Vapi's, after an outage", async () => {
  const web = world.call('green', 'reception', { web: true });
  await web.end({ assistant: { firstMessage: 'From the report' } });
  expect(await consentOf(web)).toMatchObject({
    phone: null,
    disclosure_text: 'From the report',
    disclosure_source: 'report',
  });

  const saved = world.call('green', 'reception');
  world.vapi.fail({ match: new RegExp(`GET /call/${saved.id}`), status: 503, times: 1 });
  world.vapi.fail({ match: new RegExp(`GET /call/${saved.id}`), status: 200, body: { assistantId: 'saved' } });
  world.vapi.fail({ match: /GET \/assistant\/saved/, status: 200, body: { firstMessage: 'From the API' } });
  await saved.end();
  expect(await consentOf(saved)).toMatchObject({ disclosure_text: 'From the API', disclosure_source: 'vapi' });
});

test('a call that was put straight through claims no disclosure', async () => {
  const call = world.call('office', 'door', { from: '+17275550177' });
  expect(await call.answer()).toHaveProperty('destination');
  await call.end();
  expect(await consentOf(call, 'office')).toMatchObject({ disclosure: 'none', disclosure_text: null });
});

test.each(['consents', 'objections', 'text_consents'])('not even the administrator can change %s', async (table) => {
  for (const change of ["update % set site = 'x'", 'delete from %', 'truncate %']) {
    const statement = `set local session_replication_role = replica; ${change.replace('%', `compliance.${table}`)}`;
    await expect(world.rows(statement)).rejects.toThrow(/append-only/);
  }
});

test('the log pages, and downloads as CSV whose cells stay text', async () => {
  await world.rows(`
    insert into compliance.consents (site, call_id, line, disclosure, disclosure_text, logged_at)
    select 'other', 'c' || n, 'reception', 'given', '=SUM(1), "AI"', now() from generate_series(1, 2001) as n`);
  const first = await world.api('GET', 'other/consents?limit=2');
  const second = await world.api('GET', `other/consents?limit=2&after=${first.next}`);
  expect([...first.items, ...second.items].map((row) => row.vapi_call_id)).toEqual([
    'c2001',
    'c2000',
    'c1999',
    'c1998',
  ]);

  const { stdout } = await runFoyer(['consents', 'export', '--site', 'other'], { world });
  const rows = parse(stdout, { columns: true, bom: true });
  expect(rows).toHaveLength(2001);
  expect(rows[2000]).toMatchObject({ vapi_call_id: 'c1', disclosure_text: `'=SUM(1), "AI"` });
});

test('each change of text consent is logged once', async () => {
  const change = (text_ok, source) =>
    composeFact(textConsentChanged, {
      site: 'green',
      id: 'x',
      at: world.clock.now(),
      data: { phone: '+17275550142', text_ok, source },
    });
  const agreed = change(true, 'call');
  // Without a message id, JetStream delivers the same fact twice.
  await world.bus.jetstream.publish(agreed.subject, JSON.stringify(agreed.fact));
  for (const fact of [agreed, change(false, 'reply')]) await publish(world.bus, fact);
  const logged = async () => (await world.api('GET', 'green/consents/texts')).items.map(({ source }) => source).sort();
  await settle(world, 'compliance');
  expect(await logged()).toEqual(['call', 'reply']);
  expect(await (await world.request('GET', 'green/consents/texts.csv')).text()).toContain('false,"reply"');
});

test("an objection deletes the audio here and at Vapi, but only once the call's report is safe", async () => {
  const call = world.call('green', 'reception');
  await call.answer();
  expect(await call.tool('decline_recording')).toMatchObject({
    status: 'noted',
    instruction: expect.stringMatching(/callback/),
  });
  await expect.poll(async () => (await recordingOf(call)).message).toMatch(/declined/);
  expect(world.vapi.calls.has(call.id)).toBe(true);

  world.vapi.fail({ match: /^DELETE/, status: 503, times: 1 });
  await call.end({ artifact: record(call) });
  await expect.poll(() => world.vapi.recordings.has(call.id)).toBe(false);
  expect((await consentOf(call)).recording_declined_at).not.toBeNull();
  await expect.poll(async () => (await world.request('GET', `green/calls/${call.id}`)).status).toBe(200);
  expect(world.vapi.seen.filter(({ url }) => url.startsWith(`/storage/${call.id}`))).toEqual([]);
});

test('an objection that arrives after the audio was archived deletes it too', async () => {
  const call = world.call('green', 'reception');
  await call.end({ artifact: record(call) });
  await expect.poll(() => recordingOf(call)).toHaveProperty('url');
  await call.tool('decline_recording');
  await expect.poll(() => world.vapi.recordings.has(call.id)).toBe(false);
  await expect.poll(async () => (await recordingOf(call)).message).toMatch(/declined/);
});

test('with no Vapi key, an objection tells the owner once what to do, and parks nothing', async () => {
  const call = world.call('other', 'reception');
  for (const id of ['a', 'b']) await call.tool('decline_recording', {}, id);
  for (const _report of [1, 2]) await call.end({ artifact: record(call) });
  await settle(world);
  const alerts = world.events.filter((fact) => fact.type === 'alert.raised' && fact.call_id === call.id);
  expect(alerts).toMatchObject([{ data: { message: expect.stringContaining("Vapi's dashboard") } }]);
  expect((await world.api('GET', 'other/parked')).items).toEqual([]);
  expect((await (await world.request('GET', `other/calls/${call.id}/recording`)).json()).message).toMatch(/declined/);
});
