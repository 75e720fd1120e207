import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Bus } from '#libs/bus/connection.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { hasDatabase } from '#libs/contracts/service-names.ts';
import type { Service } from '#libs/service/service.ts';

const DATABASE_LIMIT_MS = 2000;

/** Answers any request with 200 while this process reaches NATS and its databases. Gives the function that stops. */
export async function serveHealth(
  bus: Bus,
  services: Service[],
  { host, port }: { host: string; port: string },
): Promise<() => void> {
  if (!/^\d+$/.test(port)) throw new SetupError('FOYER_HEALTH_PORT must be a number, such as 3001.');
  const databases = services.filter(({ name }) => hasDatabase(name)).map(({ database }) => database);
  const server = createServer(async (_request, response) => {
    const deadline = Date.now() + DATABASE_LIMIT_MS;
    const answers = await Promise.allSettled(databases.map(async (database) => database.until(deadline).run`select`));
    const health = { nats: bus.connected, database: answers.every(({ status }) => status === 'fulfilled') };
    const headers = { 'content-type': 'application/json', connection: 'close' };
    response.writeHead(health.nats && health.database ? 200 : 503, headers).end(JSON.stringify(health));
  });
  await once(server.listen(Number(port), host), 'listening');
  return () => void server.close();
}
