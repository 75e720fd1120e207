import { resolve } from 'node:path';
import getPort from 'get-port';
import { connectBus } from '#libs/bus/connection.ts';
import { restrictedUser } from '#libs/bus/permissions-users.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { readSites } from '#libs/config/site-folder.ts';
import { Sites } from '#libs/config/sites.ts';
import { hasDatabase, SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import type { Logger } from '#libs/log.ts';
import { DEFAULT_PACE, type Pace, type Runtime } from '#libs/service/runtime.ts';
import { DataFolder } from './data-folder.ts';
import { NATS, startNats } from './embedded/nats.ts';
import { checkOwnership, handBack } from './embedded/ownership.ts';
import { POSTGRES, startPostgres } from './embedded/postgres.ts';
import { ensureProgram } from './embedded/programs.ts';
import type { Server } from './embedded/server-process.ts';
import { checkSites } from './site-files/check.ts';
import { fillLineSecrets } from './site-files/line-secrets.ts';
import { noteSites, watchSites } from './site-files/watch.ts';
import { startServices } from './start-services.ts';

export interface UpOptions {
  sites: string;
  data: string;
  host: string;
  /** Left out, it is 3000, or a free port when that one is taken. */
  port?: number;
  only?: ServiceName[];
  env: NodeJS.ProcessEnv;
  log: Logger;
  now?: () => Date;
  pace?: Pace;
}

export interface Foyer {
  /** Where the gateway listens, if this process runs it. */
  url: string;
  runtime: Runtime;
  stop(): Promise<void>;
}

/** Starts Foyer, and whichever of NATS and Postgres the environment does not name. */
export async function up({ only, host, log, pace = DEFAULT_PACE, ...options }: UpOptions): Promise<Foyer> {
  const services = SERVICE_NAMES.filter((name) => only?.includes(name) ?? true);
  const env = { ...options.env };
  const user = restrictedUser(env.NATS_URL ?? '');
  if (user && services.join() !== user.service) {
    throw new SetupError(`NATS_URL names the user ${user.name}, which serves only "--only ${user.service}".`);
  }
  const data = new DataFolder(options.data);
  const sitesDir = resolve(options.sites);
  const loaded = await noteSites(sitesDir);
  const sites = readSites(sitesDir, { env, services });
  checkSites(sites, services);

  const stops: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0).reverse()) await stopOne();
  };
  async function embed(name: string, start: (dir: string, password: string) => Promise<Server>): Promise<string> {
    const server = await start(data.path(name), data.ensureSecrets([name])[name] as string);
    const stopServer = (): Promise<void> => {
      process.off('exit', stopServer);
      return server.process.stop();
    };
    // Also when a drain runs out of time.
    process.on('exit', stopServer);
    stops.push(stopServer);
    return server.url;
  }

  try {
    const needsDatabase = services.some(hasDatabase);
    const hasGateway = services.includes('gateway');
    // Processes that run a part of Foyer on servers of their own may share a data folder.
    const ownsData = !only || !env.NATS_URL || (needsDatabase && !env.DATABASE_URL);
    if (ownsData) {
      checkOwnership(data.dir);
      stops.push(await data.lock(), () => handBack(data.dir));
    }
    if (hasGateway) {
      fillLineSecrets(sites, data, { generate: !only });
      env.FOYER_ADMIN_TOKEN ||= (only ? data.secrets() : data.ensureSecrets(['admin_token'])).admin_token;
      if (!env.FOYER_ADMIN_TOKEN) log.warn('FOYER_ADMIN_TOKEN is not set, so no admin token opens the owner API');
    }

    if (!env.NATS_URL) await ensureProgram(NATS, needsDatabase && !env.DATABASE_URL ? [POSTGRES] : []);
    const natsUrl = env.NATS_URL || (await embed('nats', startNats));
    const databaseUrl = needsDatabase ? env.DATABASE_URL || (await embed('postgres', startPostgres)) : undefined;
    const bus = await connectBus(natsUrl, user?.name ?? (only ? services.join('-') : 'foyer')).catch((error: Error) => {
      throw new SetupError(`NATS cannot be reached (${error.message}). Check NATS_URL.`);
    });
    stops.push(() =>
      Promise.race([bus.nats.flush(), new Promise((done) => setTimeout(done, 1000).unref())]).finally(() =>
        bus.nats.close(),
      ),
    );

    const port = options.port || (await getPort({ host, port: options.port ?? 3000 }));
    const url = `http://${{ '0.0.0.0': '127.0.0.1', '::': '[::1]', '::1': '[::1]' }[host] ?? host}:${port}`;
    const publicUrl = (env.FOYER_PUBLIC_URL || url).replace(/\/+$/, '');
    const now = options.now ?? ((): Date => new Date());
    const runtime: Runtime = { bus, sites: new Sites(sites), log, now, pace, env, dataDir: data.dir, publicUrl };
    stops.push(await startServices(runtime, { services, databaseUrl, restricted: !!user, listen: { host, port } }));

    const prepare = (site: Site): void => void (hasGateway && fillLineSecrets([site], data, { generate: !only }));
    stops.push(watchSites(runtime, { sitesDir, loaded, env, services, prepare }));

    if (ownsData && hasGateway) {
      data.running = {
        url,
        public_url: env.FOYER_PUBLIC_URL && publicUrl,
        admin_token: env.FOYER_ADMIN_TOKEN ?? '',
        nats_url: natsUrl,
        database_url: databaseUrl,
        sites_dir: sitesDir,
      };
      stops.push(() => {
        data.running = undefined;
      });
    }
    return { url, runtime, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
