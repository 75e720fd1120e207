import { spawnSync } from 'node:child_process';
import { generateSecret } from '#infra/data-folder.ts';
import type { Scratch } from '#infra/world/servers.ts';

export function dockerAnswers(): boolean {
  return spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 10_000 }).status === 0;
}

export async function postgresContainer(): Promise<Scratch> {
  const { GenericContainer, Wait } = await import('testcontainers');
  const password = generateSecret();
  const container = await new GenericContainer('postgres:17')
    .withEnvironment({ POSTGRES_USER: 'foyer', POSTGRES_PASSWORD: password })
    .withCommand(['postgres', '-c', 'fsync=off', '-c', 'max_connections=500'])
    .withExposedPorts(5432)
    // The image starts Postgres once to set it up, and again to serve.
    .withWaitStrategy(Wait.forLogMessage('database system is ready to accept connections', 2))
    .start();
  const url = `postgres://foyer:${password}@${container.getHost()}:${container.getMappedPort(5432)}/foyer`;
  return { url, stop: () => container.stop() };
}

export async function natsContainer(): Promise<Scratch> {
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer('nats:2.11')
    .withCopyContentToContainer([{ content: 'max_payload: 8MB\njetstream {}\n', target: '/foyer.conf' }])
    .withCommand(['--config', '/foyer.conf'])
    .withExposedPorts(4222)
    .withWaitStrategy(Wait.forLogMessage('Server is ready'))
    .start();
  return { url: `nats://${container.getHost()}:${container.getMappedPort(4222)}`, stop: () => container.stop() };
}
