import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { agentFor } from './download.ts';

const VAPI = 'https://api.vapi.example';

test.each(['http://cdn.example/a.wav', 'http://api.vapi.example/a.wav', 'ftp://cdn.example/a.wav', 'file:///a.wav'])(
  '%s may not be fetched',
  (address) => expect(agentFor(new URL(address), VAPI)).toBeUndefined(),
);

test("the site's own Vapi origin may be private and plain, but only that origin", () => {
  expect(agentFor(new URL('http://127.0.0.1:8000/a.wav'), 'http://127.0.0.1:8000')).toBeDefined();
  expect(agentFor(new URL('http://127.0.0.1:8001/a.wav'), 'http://127.0.0.1:8000')).toBeUndefined();
});

// The name is resolved by a stub, to a listener of this test's own, so nothing leaves the test even if the guard fails.
test('any other host is refused when its name leads to a private address', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  let connections = 0;
  server.on('connection', () => connections++);
  const lookup = (_name, { all }, done) =>
    setImmediate(() => (all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4)));

  const agent = agentFor(new URL('https://cdn.example/a.wav'), VAPI);
  const [error] = await once(
    agent.createConnection({ host: 'cdn.example', port: server.address().port, lookup }),
    'error',
  );
  server.close();
  expect(error.message).toMatch(/private IP address/);
  expect(connections).toBe(0);
});
