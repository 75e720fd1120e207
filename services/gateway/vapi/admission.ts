import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { Site } from '#libs/config/site.ts';
import type { Sites } from '#libs/config/sites.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { type Access, credentialsOf, isFreshlySigned } from './credentials.ts';

export type LineRequest = FastifyRequest<{
  Params: { site: string; line: string; tool?: string };
  Body: Buffer | undefined;
}>;

/** A request whose headers have passed. A signed one has no access until its body is checked too. */
interface Checked {
  site: Site;
  line: Line;
  access?: Access;
}

export type Admitted = Required<Checked>;

const FAILURES_PER_MINUTE = 60;

/** Decides who may post to a line, before any body is parsed. */
export class Admission {
  readonly #sites: Sites;
  readonly #checked = new WeakMap<FastifyRequest, Checked>();
  readonly #failures = new LRUCache<string, number>({ max: 10_000, ttl: 60_000, noUpdateTTL: true });

  constructor(sites: Sites) {
    this.#sites = sites;
  }

  /** Runs before the body is read. Only a signature has to wait for the body. */
  checkHeaders(request: LineRequest): void {
    const site = this.#sites.get(request.params.site);
    const { line } = request.params;
    if (!site || (line !== 'reception' && line !== 'door') || !site[line]) {
      throw new Failure('not_found', 'There is no such site or line.');
    }
    const access = credentialsOf(site, line).checkHeaders(request.headers);
    if (!access && !isFreshlySigned(request.headers)) throw this.refuse(request);
    this.#checked.set(request, { site, line, access });
  }

  admit(request: LineRequest): Admitted {
    const { site, line, access } = this.#checked.get(request) as Checked;
    const granted =
      access ?? credentialsOf(site, line).checkSignature(request.headers, request.body ?? Buffer.alloc(0));
    if (!granted) throw this.refuse(request);
    return { site, line, access: granted };
  }

  /** Only failures are limited. Behind a tunnel everyone shares one address, so a good credential always passes. */
  refuse({ ip }: FastifyRequest): Failure {
    const failures = (this.#failures.get(ip) ?? 0) + 1;
    this.#failures.set(ip, failures);
    return failures > FAILURES_PER_MINUTE
      ? new Failure('too_many', 'Too many bad credentials. Wait a minute.')
      : new Failure('unauthorized', 'The credential is missing, wrong or not for this request.');
  }
}
