import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ask } from '#libs/bus/requests.ts';
import type { Settings } from '#libs/config/base.ts';
import { withoutDocuments } from '#libs/config/settings.ts';
import { listStranded } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { flag } from '#libs/contracts/fields.ts';
import { type Change, changeSettings, readSettings } from '#libs/contracts/settings.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { actorOf, authorize } from './access.ts';
import { audited } from './audit.ts';

type Request = FastifyRequest<{ Params: { site: string; id?: string }; Querystring: { confirm?: string } }>;

interface Versioned {
  settings: Settings;
  version: string;
}

// The documents may fill a megabyte, and JSON escapes some of it.
const MAX_BYTES = 2 * 2 ** 20;

/** The versions that `If-Match` allows. A proxy that compresses replies marks their tags as weak. */
function versionsIn({ headers }: Request): string[] | undefined {
  const tags = headers['if-match']?.split(',').map((tag) => tag.trim().replace(/^(?:W\/)?"(.*)"$/, '$1'));
  return tags?.includes('*') ? undefined : tags;
}

function send(reply: FastifyReply, { settings, version }: Versioned): FastifyReply {
  return reply.header('etag', `"${version}"`).send(settings);
}

/** The settings service asks nobody, so it is here that the calendar is asked what a change would strand. */
async function submit({ bus, sites }: Runtime, request: Request, change: Change): Promise<Versioned> {
  const site = sites.require(request.params.site);
  const origin = { site: site.id, actor: actorOf(request.sender) };
  const proposal = { change, versions: versionsIn(request) };
  const outcome = await ask(bus, changeSettings, { ...proposal, checked: false }, origin);
  if (outcome.saved) return outcome;

  // It is asked even when the change is confirmed, as it alone knows whether a ZIP code exists.
  const { items: stranded } = await ask(bus, listStranded, { settings: withoutDocuments(outcome.settings) }, origin);
  if (stranded.length > 0 && !flag.safeParse(request.query.confirm).data) {
    const message = 'Some bookings would no longer fit. To go ahead, send this with ?confirm=true. They stay booked.';
    throw new Failure('conflict', message, { details: { stranded } });
  }
  return ask(bus, changeSettings, { ...proposal, checked: true }, origin);
}

/** The routes of the settings that need more than one request relayed. */
export async function settingsRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const json = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser('application/merge-patch+json', { parseAs: 'string' }, json);

  app.get('/api/sites/:site/settings', async ({ sender, params }: Request, reply) => {
    authorize(sender, params.site, { method: 'GET' });
    return send(reply, await ask(runtime.bus, readSettings, {}, { site: runtime.sites.require(params.site).id }));
  });

  function changing(method: 'PATCH' | 'POST', path: string, changeOf: (request: Request) => unknown): void {
    app.route({
      method,
      url: `/api/sites/:site/${path}`,
      bodyLimit: MAX_BYTES,
      onRequest: async ({ sender, params }: Request) => authorize(sender, params.site, { method }),
      handler: async (request: Request, reply) => {
        const change = changeSettings.request.shape.change.safeParse(changeOf(request)).data;
        if (!change) throw new Failure('invalid', `That is not what ${method} ${path} takes. See /api/openapi.json.`);
        const asked = { site: runtime.sites.require(request.params.site).id, actor: actorOf(request.sender), data: {} };
        const api = { ...changeSettings, kind: 'api', method, path } as const;
        return send(reply, await audited(runtime, api, asked, () => submit(runtime, request, change)));
      },
    });
  }

  changing('PATCH', 'settings', ({ body }) => ({ patch: body }));
  changing('POST', 'settings/history/:id/undo', ({ params }) => ({ undo: Number(params.id) }));
  changing('POST', 'settings/resolve', ({ body }) => ({ resolve: body }));
}
