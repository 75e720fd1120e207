import { mendStreams } from '#libs/bus/mend.ts';
import { announce } from '#libs/bus/presence.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { hasDatabase, type ServiceName } from '#libs/contracts/service-names.ts';
import { migrate } from '#libs/db/migrate.ts';
import { prepareRoles, type RoleUrls } from '#libs/db/roles.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { Service, type Wiring } from '#libs/service/service.ts';
import { serveHealth } from './deploy/health.ts';
import type { Teardown } from './teardown.ts';
import { explainUnreachable } from './unreachable.ts';

// A process loads only the services that it runs.
const MODULES: Record<Exclude<ServiceName, 'gateway'>, () => Promise<{ wire: Wiring }>> = {
  settings: () => import('#services/settings/service.ts'),
  identity: () => import('#services/identity/service.ts'),
  door: () => import('#services/door/service.ts'),
  knowledge: () => import('#services/knowledge/service.ts'),
  notifier: () => import('#services/notifier/service.ts'),
  console: () => import('#services/console/service.ts'),
  approval: () => import('#services/approval/service.ts'),
  calendar: () => import('#services/calendar/service.ts'),
  recording: () => import('#services/recording/service.ts'),
  crm: () => import('#services/crm/service.ts'),
  outreach: () => import('#services/outreach/service.ts'),
  compliance: () => import('#services/compliance/service.ts'),
};

/** Creates what is missing of the roles, and migrates the schemas of the named services. */
export async function prepareDatabase(url: string, services: readonly ServiceName[]): Promise<RoleUrls> {
  const urls = await prepareRoles(url).catch(explainUnreachable('DATABASE_URL'));
  const migrating = services.filter(hasDatabase).map((service) => {
    const own = urls[service];
    if (!own) throw new SetupError(`DATABASE_URL names another service's role, so this process cannot run ${service}.`);
    return migrate(own, service);
  });
  await Promise.all(migrating);
  return urls;
}

interface ServicesPlan {
  services: readonly ServiceName[];
  databaseUrl: string | undefined;
  /** A restricted NATS user relies on `foyer migrate` for its streams. */
  restricted: boolean;
  listen: { host: string; port: number };
  /** Puts the sites in force. It needs the streams, and every service needs it. */
  followSites(): Promise<void>;
}

async function startGateway(runtime: Runtime, listen: ServicesPlan['listen'], teardown: Teardown): Promise<void> {
  const gateway = await (await import('#services/gateway/service.ts')).buildGateway(runtime);
  teardown.add(() => gateway.close());
  await gateway.listen(listen).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE') throw new SetupError(`Port ${listen.port} is in use. Name another with --port.`);
    throw error;
  });
}

/** Starts services on servers that are running. Each starts after those that it asks, and so drains before them. */
export async function startServices(
  runtime: Runtime,
  { services, databaseUrl, restricted, listen, followSites }: ServicesPlan,
  teardown: Teardown,
): Promise<void> {
  const loading = services
    .filter((name) => name !== 'gateway')
    .map(async (name) => ({ name, wire: (await MODULES[name]()).wire }));
  const [modules, urls] = await Promise.all([
    Promise.all(loading),
    databaseUrl ? prepareDatabase(databaseUrl, services) : undefined,
    restricted || prepareStreams(runtime.bus).then(() => mendStreams(runtime.bus)),
  ]);

  const explainUnprepared = (what: string) => (error: Error) => {
    if (!restricted || !/^(Stream|Consumer)NotFound/.test(error.name)) throw error;
    throw new SetupError(`NATS is not ready for ${what} (${error.message}). Run "foyer migrate".`);
  };
  await followSites().catch(explainUnprepared(services.join()));

  const replicas: Service[] = [];
  for (const { name, wire } of modules) {
    const service = new Service(name, runtime, urls?.[name]);
    replicas.push(service);
    teardown.add(() => service.stop());
    await service.start(wire).catch(explainUnprepared(name));
  }
  await runtime.bus.nats.flush();
  if (services.includes('gateway')) await startGateway(runtime, listen, teardown);
  for (const name of services) teardown.add(announce(runtime.bus, name));
  const { FOYER_HEALTH_PORT: port } = runtime.env;
  if (port) teardown.add(await serveHealth(runtime.bus, replicas, { host: listen.host, port }));
}
