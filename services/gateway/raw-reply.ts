import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { takeBytes } from '#libs/bus/bytes.ts';
import type { Bus } from '#libs/bus/connection.ts';
import type { rawReply } from '#libs/contracts/requests.ts';

export function sendRaw(
  bus: Bus,
  reply: FastifyReply,
  { status, headers, body, bytes }: z.output<typeof rawReply>,
): FastifyReply {
  const content = bytes ? Readable.from(takeBytes(bus, bytes), { objectMode: false }) : body;
  return reply
    .code(status)
    .headers({ 'x-content-type-options': 'nosniff', ...headers })
    .send(content);
}
