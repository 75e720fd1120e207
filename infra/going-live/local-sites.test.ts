import { expect, test } from 'vitest';
import { publicUrlFor } from './local-sites.ts';

const addressOf = (url) => publicUrlFor({ vapi: { api_url: 'https://api.vapi.ai' } }, { url, data: 'no-such-folder' });

test.each([
  ['http://localhost:3000', 'cannot reach'],
  ['https://127.0.0.1', 'cannot reach'],
  ['http://localhost.example.com', 'https://'],
  ['foyer.example.com', 'Write it whole'],
])('a number is not pointed at %s', (url, problem) => {
  expect(() => addressOf(url)).toThrow(problem);
});

test('a public address loses its trailing slash', () => {
  expect(addressOf('https://example.com/foyer/')).toBe('https://example.com/foyer');
});
