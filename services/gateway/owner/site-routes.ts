import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { ask } from '#libs/bus/requests.ts';
import { APIS } from '#libs/contracts/registry.ts';
import { type Api, rawReply } from '#libs/contracts/requests.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { publicUrlOf } from '../public-url.ts';
import { sendRaw } from '../raw-reply.ts';
import { actorOf, authorize, sitesOf } from './access.ts';
import { audited } from './audit.ts';
import { withUpload } from './upload.ts';
import { asViewer } from './viewers.ts';

type SiteRequest = FastifyRequest<{ Params: { site: string; id?: string }; Querystring: Record<string, string> }>;

// Owners' JSON is small; files are uploads.
const MAX_JSON_BYTES = 512 * 1024;

async function relay(runtime: Runtime, api: Api, request: SiteRequest, reply: FastifyReply): Promise<unknown> {
  const { bus, sites } = runtime;
  const { site, ...params } = request.params;
  const origin = { site: sites.require(site).id, actor: actorOf(request.sender) };
  const asked = { ...request.query, ...(api.upload ? {} : (request.body as object)), ...params };
  const idempotency_key = api.method === 'POST' ? request.headers['idempotency-key']?.toString() : undefined;
  const serve = (data: Record<string, unknown>): Promise<unknown> =>
    audited(runtime, api, { ...origin, pathId: params.id, data }, () =>
      // An upload is safe to repeat as it is.
      api.upload
        ? withUpload(bus, request, (file) => ask(bus, api, { ...data, ...file }, origin))
        : ask(bus, api, data, { ...origin, idempotency_key }),
    );
  const result = await (request.sender.role === 'owner' ? serve(asked) : asViewer(runtime, api, site, asked, serve));
  if (api.reply === rawReply) return sendRaw(bus, reply, result as z.output<typeof rawReply>);
  // A service in its own process, or behind a tunnel, does not know the address by which the gateway was reached.
  const link = result as { url?: string; path?: string };
  return link.url && link.path ? { ...link, url: publicUrlOf(runtime, request) + link.path } : result;
}

/** The routes that the services declare, under `/api/sites/<site>/`. */
export async function siteRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const route = (scope: FastifyInstance, api: Api): unknown =>
    scope.route({
      method: api.method,
      url: `/api/sites/:site/${api.path}`,
      bodyLimit: MAX_JSON_BYTES,
      onRequest: async ({ sender, params }: SiteRequest) => authorize(sender, params.site, api),
      handler: (request: SiteRequest, reply) => relay(runtime, api, request, reply),
    });

  app.get('/api/sites', async ({ sender }) => ({ items: sitesOf(runtime, sender), next: null }));
  for (const api of APIS.filter(({ upload }) => !upload)) route(app, api);

  await app.register(async (uploads) => {
    uploads.removeAllContentTypeParsers();
    uploads.addContentTypeParser('*', (_request, stream, done) => done(null, stream));
    for (const api of APIS.filter(({ upload }) => upload)) route(uploads, api);
  });
}
