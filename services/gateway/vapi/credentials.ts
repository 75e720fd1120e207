import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { createSigner, createVerifier } from 'fast-jwt';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { bearerToken } from '../bearer.ts';

/** What a credential opens: the whole line, only `answer`, one call, or calls that carry no caller id. */
export type Access = { scope: 'line' | 'number' | 'web' } | { scope: 'call'; callId: string; from?: string };

type Claims = { sub: string; from?: string };

const TOKEN_LIFE_MS = DAY_MS;
const SIGNATURE_WINDOW_MS = 5 * MINUTE_MS;
const ALGORITHMS = ['sha256', 'sha512', 'sha1'];

function header(headers: IncomingHttpHeaders, name: string): string {
  return String(headers[name] ?? '');
}

/** Checks one line's credentials, and issues its call tokens. */
class LineCredentials {
  readonly #secrets: string[];
  readonly #lasting: Record<'web' | 'number', string[]>;
  readonly #sign: (claims: Claims) => string;
  readonly #verifiers: ((token: string) => Claims)[];

  constructor(site: Site, line: Line) {
    this.#secrets = [site[line]?.secret, site[line]?.previous_secret].flatMap((secret) => secret?.reveal() ?? []);
    // The site and line are in the key, so a token opens nothing else even where two lines share a secret.
    const keys = this.#secrets.map((secret) =>
      createHmac('sha256', secret).update(`call token ${site.id} ${line}`).digest(),
    );
    const lasting = (scope: string): string[] =>
      keys.map((key) => `${scope}_${createHmac('sha256', key).update(scope).digest('hex')}`);
    this.#lasting = { web: lasting('web'), number: lasting('number') };
    this.#sign = createSigner({ key: keys[0] as Buffer, algorithm: 'HS256', expiresIn: TOKEN_LIFE_MS });
    this.#verifiers = keys.map((key) => createVerifier({ key, algorithms: ['HS256'], requiredClaims: ['sub', 'exp'] }));
  }

  /** What an inline assistant carries, as Vapi echoes its configuration widely. `from` fixes the call's caller id. */
  tokenFor(callId: string, from?: string): string {
    return this.#sign({ sub: callId, from });
  }

  /** What a phone number carries, as Vapi echoes that too. */
  get numberToken(): string {
    return this.#lasting.number[0] as string;
  }

  /** What a saved assistant carries. It must not lapse, so it cannot vouch for a caller's number. */
  get webToken(): string {
    return this.#lasting.web[0] as string;
  }

  /** Vapi can be set to send `Authorization` with no "Bearer". */
  checkHeaders(headers: IncomingHttpHeaders): Access | undefined {
    return (
      this.#accessOf(bearerToken(headers) ?? headers.authorization) ?? this.#accessOf(header(headers, 'x-vapi-secret'))
    );
  }

  /** Vapi's HMAC credential with its default headers and payload, `{timestamp}.{body}`, in hex or base64. */
  checkSignature(headers: IncomingHttpHeaders, body: Buffer): Access | undefined {
    const signature = header(headers, 'x-signature').replace(/^sha\d+=/, '');
    const encoding = /^[\da-f]+$/i.test(signature) ? 'hex' : 'base64';
    const given = encoding === 'hex' ? signature.toLowerCase() : signature;
    const sign = (algorithm: string, secret: string): string =>
      createHmac(algorithm, secret)
        .update(`${header(headers, 'x-timestamp')}.`)
        .update(body)
        .digest(encoding);
    const valid = ALGORITHMS.some((algorithm) =>
      this.#secrets.some((secret) => sameSecret(given, sign(algorithm, secret))),
    );
    return valid && isFreshlySigned(headers) ? { scope: 'line' } : undefined;
  }

  #accessOf(credential: string | undefined): Access | undefined {
    if (!credential) return undefined;
    const isAmong = (known: string[]): boolean => known.some((each) => sameSecret(credential, each));
    if (isAmong(this.#secrets)) return { scope: 'line' };
    for (const scope of ['web', 'number'] as const) {
      if (credential.startsWith(scope) && isAmong(this.#lasting[scope])) return { scope };
    }
    for (const verify of this.#verifiers) {
      try {
        const { sub, from } = verify(credential);
        return { scope: 'call', callId: sub, from };
      } catch {
        // It may have been signed under the previous secret.
      }
    }
    return undefined;
  }
}

/** Vapi does not say whether its timestamp is in seconds or milliseconds. */
export function isFreshlySigned(headers: IncomingHttpHeaders): boolean {
  const stamp = Number(header(headers, 'x-timestamp'));
  const signedAt = stamp < 1e11 ? stamp * 1000 : stamp;
  return !!headers['x-signature'] && Math.abs(Date.now() - signedAt) <= SIGNATURE_WINDOW_MS;
}

const linesOf = memoize((_site: Site): Partial<Record<Line, LineCredentials>> => ({}));

export function credentialsOf(site: Site, line: Line): LineCredentials {
  const lines = linesOf(site);
  lines[line] ??= new LineCredentials(site, line);
  return lines[line];
}
