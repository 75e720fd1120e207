import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startNats } from '#infra/embedded/nats.ts';
import { connectBus } from './connection.ts';
import { mendStreams } from './mend.ts';
import { readStorage, store } from './storage.ts';
import { prepareStreams } from './streams.ts';

async function serverIn(dir, settings?) {
  const { url, process: nats } = await startNats(dir, 'password', settings);
  const bus = await connectBus(url, 'test');
  onTestFinished(() =>
    bus.nats
      .close()
      .then(() => nats.stop())
      .then(() => rmSync(dir, { recursive: true })),
  );
  return { url, nats, bus };
}

async function server(settings?) {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-nats-'));
  writeFileSync(join(dir, 'nats-server'), '#!/bin/sh\necho "nats-server: v2.9.25"\n', { mode: 0o755 });
  vi.stubEnv('PATH', dir + delimiter + process.env.PATH);
  return (await serverIn(dir, settings?.(dir)).finally(vi.unstubAllEnvs)).bus;
}

test('an old server on PATH is passed over', async () => {
  expect((await server()).nats.info.version).toMatch(/^2\.[1-9]\d/);
});

test('an old server behind a URL is refused with the reason', async () => {
  const old = createServer((socket) => {
    socket.write('INFO {"version":"2.9.10","proto":1,"headers":true,"max_payload":1024}\r\n');
    socket.on('data', (text) => String(text).includes('PING') && socket.write('PONG\r\n')).on('error', () => {});
  });
  await once(old.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void old.close());
  await expect(connectBus(`127.0.0.1:${old.address().port}`, 'test')).rejects.toThrow(/2\.9\.10 cannot flush.*2\.10/);
});

test('a server that will not promise the streams their room is told what to set', async () => {
  const bus = await server((store_dir) => ({ jetstream: { store_dir, max_file_store: 2 ** 29 } }));
  await expect(prepareStreams(bus)).rejects.toThrow('max_file_store');
});

test('storage is reported as closed, well and full', async () => {
  expect(await readStorage(await server(() => ({ jetstream: undefined })))).toMatchObject({ state: 'closed' });
  const bus = await server();
  expect(await readStorage(bus)).toMatchObject({ state: 'closed' });
  await prepareStreams(bus);
  expect(await readStorage(bus)).toMatchObject({ state: 'ok', used: { reports: 0 } });
  await (await jetstreamManager(bus.nats)).streams.update('reports', { max_bytes: 10 * 2 ** 20 });
  await bus.jetstream.publish('reports.site.call', Buffer.alloc(5 * 2 ** 20));
  expect(await readStorage(bus)).toMatchObject({ state: 'full', used: { reports: expect.closeTo(0.5) } });
});

/** Consumers that are ahead of their stream, as after a full disk. Here their record is from a longer stream. */
test('a stream that has lost its place confirms nothing until it is mended, and loses nothing', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-nats-'));
  const { url, nats, bus } = await serverIn(dir);
  await prepareStreams(bus);
  const crm = await bus.jetstream.consumers.get('reports', 'crm-calls');
  const next = async () => (await crm.next({ expires: 1000 }))?.subject;
  await store(bus, 'reports.site.pending', '{}');
  const blocks = join(dir, 'jetstream/$G/streams/reports/msgs');
  cpSync(blocks, join(dir, 'earlier'), { recursive: true });
  for (const _ of Array(9)) await store(bus, 'reports.site.done', '{}');
  for (const _ of Array(10)) await (await crm.next()).ackAck();
  await nats.stop();
  rmSync(blocks, { recursive: true });
  cpSync(join(dir, 'earlier'), blocks, { recursive: true });
  await nats.start();
  await expect
    .poll(() =>
      bus.nats.rtt().then(
        () => bus.connected,
        () => false,
      ),
    )
    .toBe(true);

  await expect(store(bus, 'reports.site.late', '{}', 'late')).rejects.toThrow('lost its place');
  await expect(store(bus, 'reports.site.later', '{}')).rejects.toThrow('may be damaged');
  expect(await readStorage(bus)).toMatchObject({ state: 'damaged' });
  // The first process to mend it dies after the purge, with nothing put back.
  const dying = await connectBus(url, 'dying');
  const publish = dying.jetstream.publish.bind(dying.jetstream);
  dying.jetstream.publish = async (subject, text) => {
    if (subject.startsWith('reports.')) await dying.nats.close();
    return publish(subject, text);
  };
  await mendStreams(dying).catch(() => {});
  expect(await next()).toBeUndefined();
  await mendStreams(bus);
  await mendStreams(bus);
  await store(bus, 'reports.site.late', '{}', 'late');
  expect([await next(), await next(), await next(), await next()]).toEqual(
    ['pending', 'late', 'late', undefined].map((id) => id && `reports.site.${id}`),
  );
  expect(await readStorage(bus)).toMatchObject({ state: 'ok' });
});
