import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { VapiBodies } from '#eval/testing/vapi-bodies.ts';

const vapiBodies = new VapiBodies();

const world = await worldForFile({ sites: { greenscape: sampleSite('greenscape', { reception: { tools: 'mcp' } }) } });
const DANA = '+17275550142';
await world.api('POST', 'greenscape/customers', { name: 'Dana Reyes', phone: DANA });

const byLineSecret = {
  url: `${world.url}/vapi/greenscape/reception/mcp`,
  headers: { Authorization: `Bearer ${world.secret('greenscape', 'reception')}` },
};

// As Vapi does, each invocation has a connection of its own.
async function connected({ url, headers }, callId, use) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { ...headers, ...(callId && { 'X-Call-Id': callId }) } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return use(client).finally(() => client.close());
}

const invoke = (server, callId, name, args = {}) =>
  connected(server, callId, async (client) =>
    JSON.parse((await client.callTool({ name, arguments: args })).content[0].text),
  );

async function answered(from) {
  const call = world.call('greenscape', 'reception', { from });
  const { assistant } = await call.answer();
  // Only the answer can have told Foyer who this is.
  world.vapi.calls.delete(call.id);
  return { id: call.id, assistant, server: assistant.model.tools.find(({ type }) => type === 'mcp').server };
}

test("the assistant has one MCP tool in place of its functions, which lists the receptionist's tools", async () => {
  const { assistant, server } = await answered(DANA);
  expect(assistant.model.tools.map(({ type }) => type)).toEqual(['mcp', 'transferCall', 'endCall']);
  vapiBodies.note('CreateAssistantDTO', assistant);
  const names = (await connected(server, undefined, (client) => client.listTools())).tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['client_lookup', 'book_event', 'request_callback']));
  expect(names).not.toContain('verify_identity');
});

test('a known caller books, cancels and books again, and another caller cannot touch it', async () => {
  const { id, server } = await answered(DANA);
  const { slots } = await invoke(server, id, 'check_availability', { when: 'tomorrow', service: 'Design call' });
  const book = () => invoke(server, id, 'book_event', { slot_id: slots[0].slot_id });
  const first = await book();
  expect((await invoke(server, id, 'delete_event', { appointment_id: first.appointment_id })).status).toBe('cancelled');
  const second = await book();
  expect(second.status).toBe('booked');
  expect(second.appointment_id).not.toBe(first.appointment_id);

  const stranger = await answered('+17275550143');
  const theft = await invoke(stranger.server, stranger.id, 'delete_event', { appointment_id: second.appointment_id });
  expect(theft.status).toBe('unidentified');
  await expect(invoke(stranger.server, id, 'event_lookup')).rejects.toThrow('unauthorized');
});

test("when no answer came first, Vapi is asked for the caller's number", async () => {
  const { id } = world.call('greenscape', 'reception', { from: DANA });
  expect(await invoke(byLineSecret, id, 'client_lookup')).toMatchObject({ status: 'identified', name: 'Dana Reyes' });
});

test('an unknown or missing call id identifies nobody', async () => {
  expect((await invoke(byLineSecret, 'unknown', 'event_lookup')).status).toBe('unidentified');
  expect(await invoke(byLineSecret, undefined, 'event_lookup')).toMatchObject({ status: 'invalid', error: true });
});

vapiBodies.testAgainstSchema();
