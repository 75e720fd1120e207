import { dirname } from 'node:path';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { ask } from '#libs/bus/requests.ts';
import { type Account, authenticate, type SiteSummary } from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Api, Rpc } from '#libs/contracts/requests.ts';
import { SAMPLE_SITES } from '#libs/files/package-files.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { bearerToken, isAdminToken } from '../bearer.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on the owner API, before the body is read. */
    sender: Sender;
  }
}

export interface Sender extends Omit<Account, 'kind'> {
  kind: Account['kind'] | 'admin';
}

export const SESSION_COOKIE = 'foyer_session';

const ADMIN: Sender = { kind: 'admin', name: 'admin', role: 'owner', sites: 'all' };
const ISSUED_SECRET = /^foyer_[\w-]{43}$/;
const REQUESTS_A_MINUTE = 1200;
const REFUSALS_A_MINUTE = 300;

/** How the logs name a sender. No account's name holds a colon. */
export function actorOf({ kind, name }: Sender): string {
  return kind === 'token' ? `token:${name}` : name;
}

/** Asks about accounts. They span sites, but every request travels under one, so any will do. */
export function askConsole<Request extends z.ZodType, Reply extends z.ZodType>(
  { bus, sites }: Runtime,
  rpc: Rpc<Request, Reply>,
  data: z.input<Request>,
): Promise<z.output<Reply>> {
  return ask(bus, rpc, data, { site: sites.all()[0]?.id ?? '' });
}

async function identify(runtime: Runtime, { headers, cookies }: FastifyRequest): Promise<Sender | undefined> {
  // A proxy's Basic credentials may ride along with a session's cookie.
  const token = bearerToken(headers);
  if (isAdminToken(token, runtime.env)) return ADMIN;
  const secret = token ?? cookies[SESSION_COOKIE] ?? '';
  if (!ISSUED_SECRET.test(secret)) return undefined;
  return (await askConsole(runtime, authenticate, { kind: token ? 'token' : 'session', secret })).account;
}

type Limit = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

function perMinute(app: FastifyInstance, max: number, keyGenerator: (request: FastifyRequest) => string): Limit {
  const count = app.createRateLimit({ max, timeWindow: 60_000, keyGenerator });
  return async (request, reply) => {
    const limit = await count(request);
    if (limit.isAllowed || !limit.isExceeded) return;
    reply.header('retry-after', limit.ttlInSeconds);
    throw new Failure('too_many', `That is too many requests. Try again in ${limit.ttlInSeconds} seconds.`);
  };
}

/**
 * Gives a function that counts a bad credential against its address. Good ones are never counted there:
 * behind a tunnel everyone has one address, and a stranger must not be able to lock the owner out.
 */
export function refusalLimit(app: FastifyInstance): Limit {
  return perMinute(app, REFUSALS_A_MINUTE, ({ ip }) => ip);
}

/** Lets into `scope` only those who hold a session, a token or the admin token. */
export function requireSender(scope: FastifyInstance, runtime: Runtime): void {
  const countRefusal = refusalLimit(scope);
  const countRequest = perMinute(scope, REQUESTS_A_MINUTE, ({ sender }) => actorOf(sender));

  scope.decorateRequest('sender');
  scope.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const sender = await identify(runtime, request);
    if (!sender) {
      await countRefusal(request, reply);
      throw new Failure('unauthorized', 'Sign in, or send a token as "Authorization: Bearer <token>".');
    }
    request.sender = sender;
    if (sender !== ADMIN) await countRequest(request, reply);
  });
  scope.addHook('onRequest', (request, reply, done) => {
    // Only a cookie is sent by the browser unasked.
    if (request.sender.kind === 'user' && !isRead(request)) scope.csrfProtection(request, reply, done);
    else done();
  });
}

function isRead({ method }: { method: string }): boolean {
  return method === 'GET' || method === 'HEAD';
}

function reaches({ sites }: Sender, site: string): boolean {
  return sites === 'all' || sites.includes(site);
}

/** Refuses a route of a site. Someone else's site and one that does not exist answer alike. */
export function authorize(sender: Sender, site: string, route: Pick<Api, 'method' | 'ownersOnly'>): void {
  if (!reaches(sender, site)) throw new Failure('forbidden', 'You have no access to that site.');
  if (sender.role !== 'owner' && (route.ownersOnly || !isRead(route))) {
    throw new Failure('forbidden', 'Only an owner may do that.');
  }
}

export function sitesOf(runtime: Runtime, sender: Sender): SiteSummary[] {
  return runtime.sites
    .all()
    .filter(({ id }) => reaches(sender, id))
    .map(({ id, name, timezone, country, reception, door, dir }) => {
      return {
        id,
        name,
        timezone,
        country,
        reception: !!reception,
        door: !!door,
        sample: dirname(dir) === SAMPLE_SITES,
        role: sender.role,
      };
    });
}
