import type { FastifyInstance } from 'fastify';
import { ask } from '#libs/bus/requests.ts';
import { HOOKS } from '#libs/contracts/registry.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { publicUrlOf } from './public-url.ts';
import { sendRaw } from './raw-reply.ts';

const MAX_HOOK_BYTES = 256 * 1024;

/** Public routes. Their bodies go untouched to the service that can verify them. */
export async function hookRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => done(null, body));

  for (const hook of HOOKS) {
    app.route<{ Params: Record<string, string> & { site: string }; Body: string | undefined }>({
      method: hook.method,
      url: hook.path,
      bodyLimit: MAX_HOOK_BYTES,
      handler: async (request, reply) => {
        const { params, body = '' } = request;
        const site = runtime.sites.require(params.site);
        const { cookie: _cookie, authorization: _authorization, ...sent } = request.headers;
        const headers = Object.fromEntries(Object.entries(sent).map(([name, value]) => [name, String(value)]));
        const url = publicUrlOf(runtime, request) + request.url;
        const answer = await ask(runtime.bus, hook, { url, params, headers, body }, { site: site.id });
        return sendRaw(runtime.bus, reply, answer);
      },
    });
  }
}
