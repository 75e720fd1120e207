import { expect, test } from 'vitest';
import { z } from 'zod';
import { door, toneOf } from './door.ts';

const callers = ['+17275550111'];
const relay = { url: 'http://relay.test/open' };

test.each([
  [{ callers: undefined }, /callers/],
  [{ callers: ['555'] }, /country code/],
  [{ extra_tools: [{ type: 'dtmf' }] }, /dtmf tool would let the model open/],
  [{ extra_tools: [{ type: 'handoff', destinations: [] }] }, /handoff tool/],
  [{ model: { toolIds: ['saved'] } }, /saved tool/],
  [{ greeting: 'Hello, who is it?' }, /this is an AI/],
  [{ greeting: 'Hello, I am not an AI.' }, /this is an AI/],
  [{ greeting: 'Hello, I am an AI.', record: true }, /recorded/],
  [{ opener: 'http', relay, callers: 'any' }, /List the callbox's numbers/],
  [{ opener: 'http' }, /needs a `relay`/],
  [{ relay }, /opener: http/],
  [{ digits: '1"/><Dial>' }, /Write the keys/],
  [{ opener: 'sip-info', repeats: 5, pause_seconds: 2 }, /three seconds/],
])('the door section refuses %j', (settings, fix) => {
  expect(z.prettifyError(door.safeParse({ callers, ...settings }).error)).toMatch(fix);
});

test('one number needs no list, and the tone follows its settings', () => {
  const settings = door.parse({ callers: 17275550111, digits: 9, repeats: 3, pause_seconds: 1 });
  expect(settings.callers).toEqual(callers);
  expect(toneOf(settings)).toBe('9ww9ww9');
});
