import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import { FAILURE_STATUS, Failure, type FailureCode } from '#libs/contracts/failure.ts';
import type { Logger } from '#libs/logging/log.ts';

function refuse(reply: FastifyReply, error: FailureCode, message: string, status?: number): FastifyReply {
  return reply.code(status ?? FAILURE_STATUS[error]).send({ error, message });
}

function writtenSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} KB` : `${bytes / 2 ** 20} MB`;
}

/** An address with a broken escape, or a part that is too long, fails before any route is found. */
export function refuseAddress(_error: FastifyError, _request: unknown, reply: FastifyReply): FastifyReply {
  return refuse(reply, 'invalid', 'That address cannot be read. Check how it is written.');
}

/** Gives every refusal one shape. The text of an unexpected error goes only to the log. */
export function answerErrors(app: FastifyInstance, log: Logger): void {
  app.setNotFoundHandler((_request, reply) => refuse(reply, 'not_found', 'There is no such route.'));
  app.setErrorHandler((error: FastifyError, { routeOptions }, reply) => {
    if (error instanceof Failure) {
      return reply
        .code(FAILURE_STATUS[error.code])
        .send({ ...error.details, error: error.code, message: error.message });
    }
    const { statusCode: status = 500 } = error;
    if (status === 413) return refuse(reply, 'too_large', `The body is over ${writtenSize(routeOptions.bodyLimit)}.`);
    if (status < 500) return refuse(reply, 'invalid', error.message, status);
    log.error({ err: error, service: 'gateway', step: routeOptions.url }, 'Unexpected error');
    return refuse(reply, 'unavailable', 'Something went wrong.', 500);
  });
}
