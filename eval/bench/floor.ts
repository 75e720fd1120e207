import { packagePath } from '#libs/files/package-files.ts';
import { LOOKUP } from './call-routes.ts';
import { type Installation, startNode } from './installation.ts';
import type { Route } from './route.ts';

export interface Floor {
  direct: Route;
  hop: Route;
  stop(): Promise<unknown>;
}

/** Starts floor-server.ts on the installation's NATS and Postgres. Its routes take the same body as a lookup. */
export async function startFloor({ running }: Installation): Promise<Floor> {
  const env = { NATS_URL: running.nats_url, DATABASE_URL: running.database_url };
  const server = await startNode(['--import', 'tsx', packagePath('eval/bench/floor-server.ts')], env, 2);
  const route = (name: string, path: string): Route => ({
    name,
    kind: 'read',
    prepare: async (site) => ({
      ...(await LOOKUP.prepare(site)),
      url: `${server.line}/${path}`,
      expect: '"name":"Customer',
    }),
  });
  return {
    direct: route('Floor: Fastify and Postgres', 'direct'),
    hop: route('Floor: the same through one NATS hop', 'hop'),
    stop: server.stop,
  };
}
