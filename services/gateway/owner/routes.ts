import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { offerBytes } from '#libs/bus/bytes.ts';
import { ask } from '#libs/bus/requests.ts';
import { APIS } from '#libs/contracts/registry.ts';
import { type Api, rawReply } from '#libs/contracts/requests.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { sendRaw } from '../raw-reply.ts';
import { authenticateOwner } from './access.ts';

type OwnerRequest = FastifyRequest<{ Params: { site: string }; Querystring: Record<string, string> }>;

// Owners' JSON is small; files are uploads.
const MAX_JSON_BYTES = 512 * 1024;

async function relay(runtime: Runtime, api: Api, request: OwnerRequest, reply: FastifyReply): Promise<unknown> {
  const { bus, sites } = runtime;
  const actor = authenticateOwner(runtime, request);
  const { site, ...params } = request.params;
  const origin = { site: sites.require(site).id, actor };
  const body = api.upload
    ? { upload: offerBytes(bus, 'gateway', (request.body as Readable) ?? []) }
    : (request.body as object);
  const result = await ask(bus, api, { ...request.query, ...body, ...params }, origin);
  return api.reply === rawReply ? sendRaw(bus, reply, result as z.output<typeof rawReply>) : result;
}

export async function ownerRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const route = (scope: FastifyInstance, api: Api): unknown =>
    scope.route({
      method: api.method,
      url: `/api/sites/:site/${api.path}`,
      bodyLimit: MAX_JSON_BYTES,
      handler: (request: OwnerRequest, reply) => relay(runtime, api, request, reply),
    });

  app.addHook('onRequest', async (request) => void authenticateOwner(runtime, request));
  app.get('/api/sites', async () => ({
    items: runtime.sites
      .all()
      .map(({ id, name, timezone, reception, door }) => ({ id, name, timezone, reception: !!reception, door: !!door })),
    next: null,
  }));
  for (const api of APIS.filter(({ upload }) => !upload)) route(app, api);

  await app.register(async (uploads) => {
    uploads.removeAllContentTypeParsers();
    uploads.addContentTypeParser('*', (_request, stream, done) => done(null, stream));
    for (const api of APIS.filter(({ upload }) => upload)) route(uploads, api);
  });
}
