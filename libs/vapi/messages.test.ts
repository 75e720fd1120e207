import { expect, test } from 'vitest';
import { readCall, readToolCalls } from './messages.ts';
import { readReport } from './report.ts';

const args = { when: 'tomorrow' };
const usual = { id: 'c1', type: 'function', function: { name: 'check', arguments: args } };

test.each([
  [{ toolCallList: [usual] }],
  [{ toolCallList: [{ id: 'c1', name: 'check', arguments: args }] }],
  [{ toolCallList: [{ id: 'c1', name: 'check', parameters: args }] }],
  [{ toolCallList: [], toolCalls: [usual] }],
  [{ toolCallList: null, toolWithToolCallList: [{ type: 'function', function: { name: 'check' }, toolCall: usual }] }],
  [{ toolWithToolCallList: [{ name: 'check', toolCall: { id: 'c1', parameters: args } }] }],
  [{ toolWithToolCallList: [{ name: 'check', toolCall: { id: 'c1', function: { parameters: args } } }] }],
  [{ toolCallList: [usual], toolCalls: [usual], toolWithToolCallList: [{ toolCall: usual }] }],
])('every shape of tool-calls gives the one call: %j', (message) => {
  expect(readToolCalls(message)).toEqual([{ id: 'c1', name: 'check', args }]);
});

test('a call id that would change a subject is no call id', () => {
  for (const id of ['a.b', '>', 'a b', '', 7]) expect(readCall({ call: { id } })).toBeUndefined();
});

test('a report with null, odd and undocumented fields keeps what it can, and no secret', () => {
  const message = {
    call: { id: 'c', type: 'webCall', customer: null, monitor: { controlUrl: 'https://vapi.ai/secret-control' } },
    startedAt: 'not a date',
    endedAt: 1_790_000_000_000,
    cost: 'free',
    costs: [{ type: 'model', cost: 0.25 }, null, { type: 'model', cost: 0.5 }],
    assistant: { firstMessage: null, server: { secret: 'secret-line' } },
    artifact: {
      messages: [
        { role: 'system', message: 'secret-prompt' },
        4,
        { role: 'user', message: 'a\0b', secondsFromStart: null },
      ],
      structuredOutputs: { a: { name: 'category', result: 'booking' }, b: null },
    },
    surprise: {},
  };
  const report = readReport(message, readCall(message), 'reception');
  expect(report).toMatchObject({
    call: { id: 'c', web: true },
    started_at: undefined,
    ended_at: new Date(1_790_000_000_000),
    cost_breakdown: { model: 0.75 },
    turns: [{ role: 'caller', text: 'ab', seconds: 0 }],
    outputs: { category: 'booking' },
  });
  expect(JSON.stringify(report)).not.toContain('secret');
});
