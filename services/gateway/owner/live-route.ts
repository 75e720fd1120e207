import { PassThrough } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import type { Runtime } from '#libs/service/runtime.ts';
import { authorize } from './access.ts';

// The browser connects again by itself, and is checked again. Proxies cut a quiet stream after about a minute.
const STREAM_MS = 50_000;

/** Server-sent events that name each fact's type and nothing else, so that a page knows when to ask again. */
export async function liveRoute(app: FastifyInstance, { bus, sites }: Runtime): Promise<void> {
  const open = new Set<() => void>();
  app.addHook('preClose', async () => {
    for (const end of open) end();
  });

  app.get<{ Params: { site: string } }>('/api/sites/:site/live', { exposeHeadRoute: false }, (request, reply) => {
    authorize(request.sender, request.params.site, { method: 'GET' });
    const stream = new PassThrough();
    const subscription = bus.nats.subscribe(`events.${sites.require(request.params.site).id}.>`, {
      callback: (error, message) => {
        if (error) end();
        else if (stream.writable && !stream.writableNeedDrain) {
          stream.write(`data: ${message.subject.split('.').slice(2, 4).join('.')}\n\n`);
        }
      },
    });
    const timer = setTimeout(end, STREAM_MS);

    function end(): void {
      open.delete(end);
      clearTimeout(timer);
      subscription.unsubscribe();
      stream.end();
    }

    open.add(end);
    stream.on('close', end).write('retry: 1000\n\n');
    const headers = { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no', connection: 'close' };
    return reply.headers(headers).send(stream);
  });
}
