import { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { Failure } from '#libs/contracts/failure.ts';

const DEEPEST = 32;

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeper(inner, levels - 1));
}

/** JSON of any depth can be read, but not checked or written again. */
export async function refuseDeepJson({ body }: FastifyRequest): Promise<void> {
  if (!(body instanceof Readable) && isDeeper(body, DEEPEST)) {
    throw new Failure('invalid', `The body is nested more than ${DEEPEST} levels deep.`);
  }
}
