import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { ask } from '#libs/bus/requests.ts';
import {
  addDevice,
  choosePush,
  getPush,
  linkDevice,
  type PushChoice,
  removeDevice,
  type Subscription,
  signIn,
  signOut,
} from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { GATEWAY_ROUTES } from '#libs/contracts/gateway.ts';
import { emailSignIn } from '#libs/contracts/outreach.ts';
import { parseRequest } from '#libs/service/parse-request.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { publicUrlOf } from '../public-url.ts';
import { askConsole, authorize, refusalLimit, SESSION_COOKIE, sitesOf } from './access.ts';

interface AtSite {
  Params: { site: string };
}

// The longest that browsers allow. It is the server that ends a session.
const COOKIE_SECONDS = 400 * 86_400;

function cookieOptions(runtime: Runtime, request: FastifyRequest): CookieSerializeOptions {
  const secure = publicUrlOf(runtime, request).startsWith('https:');
  return { path: '/api', httpOnly: true, sameSite: 'strict', secure, maxAge: COOKIE_SECONDS };
}

/** The secret is in the fragment, which reaches no log, and which a chat's link preview cannot spend. */
export function signInUrl(runtime: Runtime, request: FastifyRequest, secret: string): string {
  return `${publicUrlOf(runtime, request)}/#/sign-in/${secret}`;
}

/** The owner routes that take no credential but their body. They take only JSON, which no other site can post. */
export async function signInRoute(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const countRefusal = refusalLimit(app);
  app.post<{ Body?: { secret?: string } }>('/api/session', { bodyLimit: 1024 }, async (request, reply) => {
    const { secret } = await askConsole(runtime, signIn, { secret: request.body?.secret ?? '' }).catch((error) =>
      countRefusal(request, reply).then(() => Promise.reject(error)),
    );
    reply.setCookie(SESSION_COOKIE, secret, cookieOptions(runtime, request));
    return {};
  });

  app.post('/api/session/email', { bodyLimit: 1024 }, async (request, reply) => {
    await countRefusal(request, reply);
    const { email } = parseRequest(GATEWAY_ROUTES['POST session/email'].request, request.body);
    // Waiting would show, by the time taken, whose address it is.
    askConsole(runtime, emailSignIn, { name: email }).catch((err) => runtime.log.warn({ err }, 'No link was emailed'));
    return {};
  });
}

/** What a signed-in user does with their own session. */
export async function sessionRoutes(app: FastifyInstance, runtime: Runtime): Promise<void> {
  const sessionOf = ({ cookies }: FastifyRequest): { secret: string } => ({ secret: cookies[SESSION_COOKIE] ?? '' });

  app.addHook('onRequest', async ({ sender }) => {
    if (sender.kind !== 'user') throw new Failure('forbidden', 'A token has no session.');
  });

  app.get('/api/session', async (request, reply) => ({
    name: request.sender.name,
    csrf_token: reply.generateCsrf(cookieOptions(runtime, request)),
    now: runtime.now(),
    sites: sitesOf(runtime, request.sender),
  }));

  app.delete('/api/session', async (request, reply) => {
    await askConsole(runtime, signOut, sessionOf(request));
    reply.clearCookie(SESSION_COOKIE, cookieOptions(runtime, request));
    return {};
  });

  app.post('/api/session/links', async (request) => {
    const { secret, expires_at } = await askConsole(runtime, linkDevice, sessionOf(request));
    return { url: signInUrl(runtime, request, secret), expires_at };
  });

  // A viewer may choose too, so these are not among the site's own routes.
  function siteOf({ sender, params }: FastifyRequest<AtSite>): { site: string } {
    authorize(sender, params.site, { method: 'GET' });
    return { site: runtime.sites.require(params.site).id };
  }
  app.get<AtSite>('/api/session/push/:site', (request) =>
    ask(runtime.bus, getPush, sessionOf(request), siteOf(request)),
  );
  app.put<AtSite & { Body: PushChoice }>('/api/session/push/:site', { bodyLimit: 4096 }, (request) =>
    ask(runtime.bus, choosePush, { ...request.body, ...sessionOf(request) }, siteOf(request)),
  );
  app.post<{ Body: Subscription }>('/api/session/devices', { bodyLimit: 4096 }, (request) =>
    askConsole(runtime, addDevice, { ...request.body, ...sessionOf(request) }),
  );
  app.delete<{ Params: { id: string } }>('/api/session/devices/:id', (request) =>
    askConsole(runtime, removeDevice, { ...request.params, ...sessionOf(request) }),
  );
}
