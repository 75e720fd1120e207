import type { FastifyRequest } from 'fastify';
import type { Runtime } from '#libs/service/runtime.ts';

/** The configured public URL, else the address by which this request came, so that a tunnel works with no setting. */
export function publicUrlOf({ env, publicUrl }: Runtime, { headers, protocol }: FastifyRequest): string {
  const [host] = String(headers['x-forwarded-host'] ?? headers.host ?? '').split(',');
  if (env.FOYER_PUBLIC_URL || !host) return publicUrl;
  return `${String(headers['x-forwarded-proto']).startsWith('https') ? 'https' : protocol}://${host}`;
}
