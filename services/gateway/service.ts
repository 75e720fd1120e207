import Fastify, { type FastifyInstance } from 'fastify';
import type { Runtime } from '#libs/service/runtime.ts';
import { answerErrors, refuseAddress } from './errors.ts';
import { hookRoutes } from './hooks.ts';
import { Load } from './load.ts';
import { Metrics, metricsRoute } from './metrics.ts';
import { ownerRoutes } from './owner/routes.ts';
import { readinessRoute } from './readiness.ts';
import { toolLogOn } from './tool-log.ts';
import { vapiRoutes } from './vapi/routes.ts';

const MAX_BODY_BYTES = 8 * 2 ** 20;

/** The HTTP edge. It holds no business rules: it authenticates, sends one request, and relays the reply. */
export async function buildGateway(runtime: Runtime): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: refuseAddress,
    forceCloseConnections: 'idle',
  });

  // A reply in flight at a stop leaves its connection open and idle, and Fastify closes those only once.
  app.addHook('preClose', async () => {
    const closing = setInterval(() => app.server.closeIdleConnections(), 50).unref();
    app.server.once('close', () => clearInterval(closing));
  });

  answerErrors(app, runtime.log);

  const gateway = { ...runtime, load: new Load(runtime.log), metrics: new Metrics(), toolLog: toolLogOn(runtime) };
  app.addHook('onClose', async () => gateway.toolLog.flush());
  await app.register(readinessRoute, runtime);
  await app.register(metricsRoute, gateway);
  await app.register(vapiRoutes, gateway);
  await app.register(hookRoutes, runtime);
  await app.register(ownerRoutes, runtime);
  return app;
}
