import { expect, test } from 'vitest';
import { deskKeys } from '#libs/config/sections/desk.ts';

const problems = (greeting) => deskKeys.greeting.safeParse(greeting).error?.issues.map(({ message }) => message) ?? [];

test.each([
  "Hi, I'm Max, an A.I. receptionist. We record this call.",
  'This is our virtual assistant, on a recorded line.',
  'Hola, soy la IA de Verde. Esta llamada puede ser grabada.',
])('%j is a fit greeting', (greeting) => {
  expect(problems(greeting)).toEqual([]);
});

test.each([
  ['Hi, this is Aimee at Main Street Repair. This call may be recorded.', /must say that this is an AI/],
  ["I'm not an AI. This call may be recorded.", /must say that this is an AI/],
  ['This is the AI assistant at Vinyl Records.', /must say that calls are recorded/],
  ["I'm an AI, and this call won't be recorded.", /must say that calls are recorded/],
  ['Hi {{customer.name}}, I am an AI, and this call is recorded.', /no template/],
])('%j is refused', (greeting, why) => {
  expect(problems(greeting)).toEqual([expect.stringMatching(why)]);
});
