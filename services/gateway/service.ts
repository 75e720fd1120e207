import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { FAILURE_STATUS, Failure } from '#libs/contracts/failure.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { hookRoutes } from './hooks.ts';
import { Load } from './load.ts';
import { Metrics, metricsRoute } from './metrics.ts';
import { ownerRoutes } from './owner/routes.ts';
import { readinessRoute } from './readiness.ts';
import { vapiRoutes } from './vapi/routes.ts';

const MAX_BODY_BYTES = 8 * 2 ** 20;

/** The HTTP edge. It holds no business rules: it authenticates, sends one request, and relays the reply. */
export async function buildGateway(runtime: Runtime): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { maxParamLength: 1000 },
    forceCloseConnections: 'idle',
  });

  // A reply in flight at a stop leaves its connection open and idle, and Fastify closes those only once.
  app.addHook('preClose', async () => {
    const closing = setInterval(() => app.server.closeIdleConnections(), 50).unref();
    app.server.once('close', () => clearInterval(closing));
  });

  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (error instanceof Failure)
      return reply.code(FAILURE_STATUS[error.code]).send({ error: error.code, message: error.message });
    if (error.statusCode === 413) {
      const kilobytes = request.routeOptions.bodyLimit / 1024;
      const limit = kilobytes < 1024 ? `${kilobytes} KB` : `${kilobytes / 1024} MB`;
      return reply.code(413).send({ error: 'too_large', message: `The body is over ${limit}.` });
    }
    if (error.statusCode && error.statusCode < 500)
      return reply.code(error.statusCode).send({ error: 'invalid', message: error.message });
    runtime.log.error({ err: error, service: 'gateway', step: request.routeOptions.url }, 'Unexpected error');
    return reply.code(500).send({ error: 'unavailable', message: 'Something went wrong.' });
  });
  app.setNotFoundHandler((_request, reply) =>
    reply.code(404).send({ error: 'not_found', message: 'There is no such route.' }),
  );

  const gateway = { ...runtime, load: new Load(runtime.log), metrics: new Metrics() };
  await app.register(readinessRoute, runtime);
  await app.register(metricsRoute, gateway);
  await app.register(vapiRoutes, gateway);
  await app.register(hookRoutes, runtime);
  await app.register(ownerRoutes, runtime);
  return app;
}
