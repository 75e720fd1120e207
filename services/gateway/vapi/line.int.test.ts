// What Vapi does on the strictest reading of its docs, on both lines.
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { VapiBodies } from '#eval/testing/vapi-bodies.ts';
import { SimulatedCall } from '#infra/simulator/call.ts';
import { Conversation } from '#infra/simulator/conversation.ts';
import { longestWaitMs } from '#infra/simulator/tool-servers.ts';
import { credentialsOf } from './credentials.ts';

const vapiBodies = new VapiBodies();

const [DANA, CALLBOX, OFFICE] = ['+17275550142', '+17275550111', '+17275550100'];
const door = { callers: [CALLBOX] };
const extra_tools = [{ type: 'function', function: { name: 'weather' }, server: { url: 'https://weather.test' } }];
const own = { voice: { provider: '11labs', voiceId: 'sarah' }, transcriber: { provider: 'talkscriber' } };
const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape', { door, reception: { crews: [{ name: 'Dr. Lind', by_name: true }] } }),
    both: sampleSite('greenscape', { languages: ['en', 'es'], door }),
    spanish: sampleSite('greenscape', { languages: ['es'], door }),
    own: sampleSite('greenscape', { door: { ...door, extra_tools }, reception: { ...own, extra_tools } }),
  },
});
for (const site of ['green', 'own']) await world.api('POST', `${site}/customers`, { name: 'Dana Reyes', phone: DANA });
await world.api('POST', 'green/passes', { kind: 'name', value: 'Katie Marshall' });

const credentials = (site, line = 'reception') => credentialsOf(world.foyer.runtime.sites.require(site), line);
const post = (path, token, body, headers = {}) =>
  fetch(`${world.url}/vapi/${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });

async function answered(site, line) {
  const conversation = new Conversation(world.call(site, line, { from: line === 'door' ? CALLBOX : DANA }));
  await conversation.answer();
  vapiBodies.note('CreateAssistantDTO', conversation.assistant);
  return conversation;
}

describe.each(['reception', 'door'])('the %s', (line) => {
  test('has a named voice, a transcriber with a fallback, a keypad and no office noise', async () => {
    const { assistant } = await answered('green', line);
    expect(assistant).toMatchObject({
      backgroundSound: 'off',
      voice: { provider: 'vapi', voiceId: 'Savannah', language: 'en' },
      transcriber: { language: 'en', fallbackPlan: { transcribers: [{ provider: 'assembly-ai' }] } },
      keypadInputPlan: { enabled: true },
      serverMessages: expect.arrayContaining(['tool-calls']),
    });
    const staff = line === 'reception' ? ['Dr. Lind', 'Design call'] : [];
    expect(assistant.transcriber.keyterm).toEqual(expect.arrayContaining(['GreenScape Landscaping', ...staff]));
    expect(JSON.stringify(assistant)).not.toContain('Katie');
  });

  test.each([
    ['both', 'multi', 'auto', 'Are you still there? ¿Sigue ahí?'],
    ['spanish', 'es', 'es', '¿Sigue ahí?'],
  ])('at %s hears %s and speaks %s', async (site, heard, spoken, nudge) => {
    const conversation = await answered(site, line);
    expect(conversation.assistant).toMatchObject({
      transcriber: { language: heard },
      voice: { language: spoken },
      startSpeakingPlan: { smartEndpointingPlan: { provider: 'vapi' } },
    });
    conversation.silence(conversation.assistant.hooks[0].options.timeoutSeconds);
    expect(conversation.transcript.at(-1).words).toBe(nudge);
  });

  test('puts the caller through to the office when a provider fails', async () => {
    const conversation = await answered('green', line);
    conversation.providerFails();
    expect([conversation.ending, conversation.transferredTo]).toEqual(['transferred', OFFICE]);
  });

  test('is never silent for so long that Vapi gives up on a tool', async () => {
    const tools = (await answered('green', line)).assistant.model.tools.filter(({ server }) => server);
    expect(tools.length).toBeGreaterThan(2);
    expect(tools.map(longestWaitMs)).toEqual(tools.map(({ server }) => server.timeoutSeconds * 1000));
  });
});

test("a site's own voice and transcriber replace the defaults whole", async () => {
  const { assistant } = await answered('own', 'reception');
  expect([assistant.voice, assistant.transcriber]).toEqual([own.voice, own.transcriber]);
  expect(assistant.startSpeakingPlan).not.toHaveProperty('smartEndpointingPlan');
});

test.each([
  ['What number can we call you back on?', true],
  ['May I have your email address?', true],
  ['Could you spell that for me?', true],
  ['¿A qué número podemos llamarle?', true],
  ['¿Me dice su dirección?', true],
  ['Tomorrow I have eight or ten. Which suits?', false],
  ['I have your number. Is there anything else?', false],
])('after %j, more patience is %s', async (words, isPatient) => {
  const rules = (await answered('both', 'reception')).assistant.startSpeakingPlan.customEndpointingRules;
  expect(rules.some(({ regex }) => new RegExp(regex, 'i').test(words))).toBe(isPatient);
});

describe('what Vapi echoes', () => {
  const byNumber = (site, line, from) => {
    const url = `${world.url}/vapi/${site}/${line}`;
    const secret = credentials(site, line).numberToken;
    return new SimulatedCall({ url, secret, vapi: world.vapi, now: world.clock.now }, { from });
  };

  test("a number's token answers calls, and opens nothing else", async () => {
    const call = byNumber('green', 'reception', DANA);
    await call.answer();
    expect(call.prompt).toContain('Dana');
    const message = { type: 'tool-calls', call: { id: call.id }, toolCallList: [{ id: 't', name: 'event_lookup' }] };
    for (const route of ['tools/event_lookup', 'report', 'mcp']) {
      expect((await post(`green/reception/${route}`, credentials('green').numberToken, { message })).status).toBe(401);
    }
  });

  test("where other people's tools see that token, only a call that Vapi confirms has a caller id", async () => {
    const [real, madeUp, visitor] = [
      byNumber('own', 'reception', DANA),
      byNumber('own', 'reception', DANA),
      byNumber('own', 'door', CALLBOX),
    ];
    for (const { id } of [madeUp, visitor]) world.vapi.calls.delete(id);
    await Promise.all([real.answer(), madeUp.answer()]);
    expect([real, madeUp].map(({ prompt }) => prompt.includes('Dana'))).toEqual([true, false]);
    expect((await madeUp.tool('event_lookup')).status).toBe('unidentified');
    expect(await visitor.answer()).toMatchObject({ destination: { number: OFFICE } });
  });

  test("a call's token cannot speak for another number", async () => {
    const stranger = world.call('green', 'reception', { from: '+17275550177' });
    await stranger.answer();
    const forged = world.call('green', 'reception', { id: stranger.id, from: DANA });
    forged.assistant = stranger.assistant;
    expect((await forged.tool('event_lookup')).status).toBe('unidentified');
  });
});

describe('a chat whose turns each have a new id', () => {
  const { webToken } = credentials('green');
  function nextTurn(previous?) {
    const chat = { id: randomUUID(), previousChatId: previous?.id };
    world.vapi.chats.set(chat.id, chat);
    return chat;
  }
  async function byWebhook(chat, name, args = {}) {
    const message = { type: 'tool-calls', chat, toolCallList: [{ id: randomUUID(), name, arguments: args }] };
    const { results } = await (await post(`green/reception/tools/${name}`, webToken, { message })).json();
    return JSON.parse(results[0].result).status;
  }
  async function byMcp(chat, name, args = {}) {
    const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
    const headers = { 'x-chat-id': chat.id, accept: 'application/json, text/event-stream' };
    const { result } = await (await post('green/reception/mcp', webToken, body, headers)).json();
    return JSON.parse(result.content[0].text).status;
  }

  test.each([
    ['a webhook', byWebhook, 'Ada Quill', '727 555 0161'],
    ['MCP', byMcp, 'Bo Renner', '727 555 0162'],
  ])('is one conversation over %s, also across turns that use no tool', async (_way, use, full_name, phone_number) => {
    const first = nextTurn(nextTurn());
    expect(await use(first, 'create_client', { full_name, phone_number })).toBe('created');
    expect(await use(nextTurn(nextTurn(nextTurn(first))), 'event_lookup')).toBe('none');
    expect(await use(nextTurn(nextTurn()), 'event_lookup')).toBe('unidentified');
  });

  test('does nothing while Vapi cannot say how it began', async () => {
    world.vapi.fail({ match: /^GET \/chat/, status: 503, times: 1 });
    const args = { full_name: 'Cy Lund', phone_number: '727 555 0163' };
    expect(await byWebhook(nextTurn(nextTurn()), 'create_client', args)).toBe('unavailable');
  });
});

vapiBodies.testAgainstSchema();
