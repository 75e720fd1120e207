import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { generateSecret } from '#infra/data-folder.ts';
import { ensureProgram, type Program } from '#infra/embedded/programs.ts';
import { ServerProcess } from '#infra/embedded/server-process.ts';
import { freePort } from '#infra/free-port.ts';

export const MINIO: Program = { name: 'minio', binaries: ['minio'], brew: 'minio', conda: 'minio-server' };

export interface S3Server {
  client: S3;
  /** The `S3_*` settings, but for the bucket. */
  env: NodeJS.ProcessEnv;
  stop(): Promise<void>;
}

/** A real MinIO on loopback. Throws a `SetupError` if this machine has no way to get one. */
export async function scratchS3(): Promise<S3Server> {
  const [{ binDir }] = await ensureProgram(MINIO);
  const dir = mkdtempSync(join(tmpdir(), 'foyer-s3-'));
  const address = `127.0.0.1:${await freePort()}`;
  const endpoint = `http://${address}`;
  const credentials = { accessKeyId: 'foyer', secretAccessKey: generateSecret() };
  const client = new S3({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true, maxAttempts: 1 });
  const env = {
    HOME: dir,
    MINIO_ROOT_USER: credentials.accessKeyId,
    MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    MINIO_BROWSER: 'off',
    MINIO_UPDATE: 'off',
  };
  const server = new ServerProcess({
    name: 'MinIO',
    command: join(binDir, 'minio'),
    args: ['server', '--quiet', '--address', address, join(dir, 'data')],
    options: { env },
    logFile: join(dir, 'minio.log'),
    probe: () => client.listBuckets(),
  });
  await server.start();
  return {
    client,
    env: {
      S3_ENDPOINT: endpoint,
      S3_ACCESS_KEY_ID: credentials.accessKeyId,
      S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    },
    async stop() {
      client.destroy();
      await server.stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
