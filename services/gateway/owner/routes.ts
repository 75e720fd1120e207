import { basename, dirname } from 'node:path';
import cookie from '@fastify/cookie';
import csrfProtection from '@fastify/csrf-protection';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '#libs/files/package-files.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { requireSender } from './access.ts';
import { accountRoutes } from './account-routes.ts';
import { liveRoute } from './live-route.ts';
import { refuseDeepJson } from './nesting.ts';
import { openApiDocument } from './openapi.ts';
import { peopleRoutes } from './people-routes.ts';
import { sessionRoutes, signInRoute } from './session-routes.ts';
import { settingsRoutes } from './settings-routes.ts';
import { siteRoutes } from './site-routes.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];
const CONTENT_POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  imgSrc: SELF,
  mediaSrc: SELF,
  connectSrc: SELF,
  manifestSrc: SELF,
  workerSrc: SELF,
  baseUri: NONE,
  formAction: NONE,
  frameAncestors: NONE,
  // With this, the browser itself refuses to turn a string into markup.
  requireTrustedTypesFor: ["'script'"],
};

/** The console's pages and the owner API. Their plugins stay inside this scope, so Vapi's routes never pay for them. */
export async function ownerRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  app.removeContentTypeParser('text/plain');
  app.addHook('preValidation', refuseDeepJson);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
    strictTransportSecurity: { includeSubDomains: false },
  });
  await app.register(cookie);
  await app.register(csrfProtection, { cookieKey: 'foyer_csrf' });
  await app.register(rateLimit, { global: false });

  await app.register(staticFiles, {
    root: packagePath('dist/console'),
    wildcard: false,
    preCompressed: true,
    cacheControl: false,
    // Only the assets have a hash in their names.
    setHeaders: (reply, path) =>
      reply.header('cache-control', basename(dirname(path)) === 'assets' ? 'max-age=31536000, immutable' : 'no-cache'),
  });

  let document: object | undefined;
  app.get('/api/openapi.json', async () => {
    document ??= openApiDocument();
    return document;
  });
  await app.register(signInRoute, runtime);

  await app.register(async (guarded) => {
    requireSender(guarded, runtime);
    for (const routes of [sessionRoutes, accountRoutes, siteRoutes, settingsRoutes, peopleRoutes, liveRoute])
      await guarded.register(routes, runtime);
  });
}
