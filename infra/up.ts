import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { restrictedUser, serviceUser } from '#libs/bus/users.ts';
import { PACE, PLACES } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { hasDatabase, SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import type { Logger } from '#libs/logging/log.ts';
import type { Pace, Runtime } from '#libs/service/runtime.ts';
import { DataFolder } from './data-folder.ts';
import { NATS, startNats } from './embedded/nats.ts';
import { claim } from './embedded/ownership.ts';
import { POSTGRES, startPostgres } from './embedded/postgres.ts';
import { ensureProgram } from './embedded/programs.ts';
import type { Server } from './embedded/server-process.ts';
import { freePort } from './free-port.ts';
import { readPublicUrl } from './public-url.ts';
import { WatchedSites } from './site-files/watch.ts';
import { startServices } from './start-services.ts';
import { Teardown } from './teardown.ts';
import { explainUnreachable } from './unreachable.ts';
import { checkRoomToStart } from './upkeep/room.ts';
import { startUpkeep } from './upkeep/upkeep.ts';

export interface UpOptions {
  sites: string;
  data: string;
  host: string;
  /** Left out, it is 3000. Without `FOYER_PUBLIC_URL`, a free port stands in when that one is taken. */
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

const LAST_FLUSH_LIMIT_MS = 1000;
/** Hosts that a URL on this machine must write another way. */
const URL_HOSTS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '[::1]', '::1': '[::1]' };

/** Starts a server in the data folder. */
async function embed(name: 'nats' | 'postgres', data: DataFolder, teardown: Teardown): Promise<Server> {
  const startServer = { nats: startNats, postgres: startPostgres }[name];
  const server = await startServer(data.path(name), data.ensureSecrets([name])[name]);
  const stop = (): Promise<void> => {
    process.off('exit', stop);
    return server.process.stop();
  };
  // Also when a drain runs out of time.
  process.on('exit', stop);
  teardown.add(stop);
  return server;
}

/** With NATS down, a flush would wait for ever. */
async function closeBus({ nats }: Bus): Promise<void> {
  await Promise.race([nats.flush(), sleep(LAST_FLUSH_LIMIT_MS, undefined, { ref: false })]).finally(() => nats.close());
}

async function start({ only, host, log, ...options }: UpOptions, teardown: Teardown): Promise<Foyer> {
  const services = SERVICE_NAMES.filter((name) => only?.includes(name) ?? true);
  const env = { ...options.env };
  const user = restrictedUser(env.NATS_URL ?? '');
  if (user && services.join() !== user.service) {
    throw new SetupError(`NATS_URL names the user ${user.name}, which serves only "--only ${user.service}".`);
  }
  const publicUrl = env.FOYER_PUBLIC_URL ? readPublicUrl(env.FOYER_PUBLIC_URL) : undefined;
  const sitesDir = resolve(options.sites);
  const data = new DataFolder(options.data);
  const watched = await new WatchedSites(sitesDir, { env, services, data, log, generatesSecrets: !only }).open();

  const hasGateway = services.includes('gateway');
  const needsDatabase = services.some(hasDatabase);
  const embedsPostgres = needsDatabase && !env.DATABASE_URL;
  // Processes that run a part of Foyer on servers of their own may share a data folder.
  const ownsData = !only || !env.NATS_URL || embedsPostgres;
  const embedsServers = embedsPostgres || !env.NATS_URL;
  if (ownsData) teardown.add(await claim(data));
  if (embedsPostgres) data.requireSecrets();
  if (embedsServers) await checkRoomToStart(data);
  if (hasGateway) {
    env.FOYER_ADMIN_TOKEN ||= (only ? data.secrets() : data.ensureSecrets(['admin_token'])).admin_token;
    if (!env.FOYER_ADMIN_TOKEN) log.warn('FOYER_ADMIN_TOKEN is not set, so no admin token opens the owner API');
  }

  if (!env.NATS_URL) await ensureProgram(NATS, embedsPostgres ? [POSTGRES] : []);
  const nats = env.NATS_URL ? { url: env.NATS_URL } : await embed('nats', data, teardown);
  const natsUrl = nats.url;
  const databaseUrl = needsDatabase ? env.DATABASE_URL || (await embed('postgres', data, teardown)).url : undefined;
  const bus = await connectBus(natsUrl, user?.name ?? (only ? services.join('-') : 'foyer')).catch(
    explainUnreachable('NATS_URL'),
  );
  teardown.add(() => closeBus(bus));

  // A tunnel or proxy points at one port, and would take calls and their secrets to whatever else holds it.
  const fixedPort = options.port ?? (publicUrl ? PLACES.port : undefined);
  const port = fixedPort || (await freePort(host, fixedPort ?? PLACES.port));
  const url = `http://${URL_HOSTS[host] ?? host}:${port}`;
  const { now = () => new Date(), pace = PACE } = options;
  const runtime: Runtime = {
    bus,
    sites: watched.loader.sites,
    log,
    now,
    pace,
    env,
    dataDir: data.dir,
    publicUrl: publicUrl ?? url,
  };
  // A robot's account reaches only its site's facts, and nothing that an owner edits concerns it.
  const followSites = (): Promise<void> =>
    watched.follow(runtime, !user || user.name === serviceUser(user.service), teardown);
  await startServices(
    runtime,
    { services, followSites, databaseUrl, restricted: !!user, listen: { host, port } },
    teardown,
  );

  if (hasGateway || embedsServers) {
    const runsAll = services.length === SERVICE_NAMES.length;
    teardown.add(startUpkeep(runtime, { nats, embedsServers, databaseUrl: runsAll ? databaseUrl : undefined }));
  }

  if (ownsData && hasGateway) {
    data.running = {
      url,
      public_url: publicUrl,
      admin_token: env.FOYER_ADMIN_TOKEN ?? '',
      nats_url: natsUrl,
      database_url: databaseUrl,
      sites_dir: sitesDir,
    };
    teardown.add(() => {
      data.running = undefined;
    });
  }
  return { url, runtime, stop: () => teardown.run() };
}

/** Starts Foyer, and whichever of NATS and Postgres the environment does not name. A failure leaves nothing running. */
export async function up(options: UpOptions): Promise<Foyer> {
  const teardown = new Teardown();
  try {
    return await start(options, teardown);
  } catch (error) {
    await teardown.run();
    throw error;
  }
}
