import { announce } from '#libs/bus/presence.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { hasDatabase, type ServiceName } from '#libs/contracts/service-names.ts';
import { migrate } from '#libs/db/migrate.ts';
import { prepareRoles, type RoleUrls } from '#libs/db/roles.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { Service, type Wiring } from '#libs/service/service.ts';
import { serveHealth } from './deploy/health.ts';

// A process loads only the services that it runs.
const MODULES: Record<Exclude<ServiceName, 'gateway'>, () => Promise<{ wire: Wiring }>> = {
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
  const urls = await prepareRoles(url);
  const migrating = services.filter(hasDatabase).map((service) => {
    const own = urls[service];
    if (!own) throw new SetupError(`DATABASE_URL names another service's role, so this process cannot run ${service}.`);
    return migrate(own, service);
  });
  await Promise.all(migrating);
  return urls;
}

export interface ServicesPlan {
  services: readonly ServiceName[];
  databaseUrl: string | undefined;
  /** A restricted NATS user relies on `foyer migrate` for its streams. */
  restricted: boolean;
  listen: { host: string; port: number };
}

/** Starts services on servers that are running, and gives the function that drains them. */
export async function startServices(
  runtime: Runtime,
  { services, databaseUrl, restricted, listen }: ServicesPlan,
): Promise<() => Promise<void>> {
  const stops: (() => unknown)[] = [];
  // In reverse, so that each service drains while those that it asks still answer.
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0).reverse()) await stopOne();
  };
  try {
    const names = services.filter((name) => name !== 'gateway');
    const [urls, wirings] = await Promise.all([
      databaseUrl ? prepareDatabase(databaseUrl, services) : ({} as RoleUrls),
      Promise.all(names.map((name) => MODULES[name]())),
      restricted || prepareStreams(runtime.bus),
    ]);
    const replicas = names.map((name) => new Service(name, runtime, urls[name]));
    for (const [at, service] of replicas.entries()) {
      stops.push(() => service.stop());
      await service.start((wirings[at] as { wire: Wiring }).wire).catch((error: Error) => {
        throw restricted && /^(Stream|Consumer)NotFound/.test(error.name)
          ? new SetupError(`NATS is not ready for ${service.name} (${error.message}). Run "foyer migrate".`)
          : error;
      });
    }
    await runtime.bus.nats.flush();
    if (services.includes('gateway')) {
      const gateway = await (await import('#services/gateway/service.ts')).buildGateway(runtime);
      stops.push(() => gateway.close());
      await gateway.listen(listen).catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'EADDRINUSE'
          ? new SetupError(`Port ${listen.port} is in use. Name another with --port.`)
          : error;
      });
    }
    for (const name of services) stops.push(announce(runtime.bus, name));
    const { FOYER_HEALTH_PORT: port } = runtime.env;
    if (port) stops.push(await serveHealth(runtime.bus, replicas, { host: listen.host, port }));
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}
