import type { FastifyRequest } from 'fastify';
import { Failure } from '#libs/contracts/failure.ts';
import { sameSecret } from '#libs/same-secret.ts';
import type { Runtime } from '#libs/service/runtime.ts';

/** Gives the name of whoever sent an owner's request, or refuses it. */
export function authenticateOwner({ env }: Runtime, request: FastifyRequest): string {
  const token = request.headers.authorization?.replace(/^Bearer /i, '');
  if (token && env.FOYER_ADMIN_TOKEN && sameSecret(token, env.FOYER_ADMIN_TOKEN)) return 'admin';
  throw new Failure('unauthorized', 'Send the admin token as "Authorization: Bearer <token>".');
}
