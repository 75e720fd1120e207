import { PassThrough, Readable } from 'node:stream';
import { MIMEType } from 'node:util';
import type { FastifyRequest } from 'fastify';
import { hearProgress, offerBytes } from '#libs/bus/bytes.ts';
import { type Bus, whileConnected } from '#libs/bus/connection.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { fileTooLarge, MAX_IMPORT_BYTES, storedSoFar } from '#libs/contracts/import.ts';

/** Offers a request's body on the bus, for `send` to name to its service. It gives up at once if NATS is lost. */
export function withUpload<Reply>(
  bus: Bus,
  { headers, body }: FastifyRequest,
  send: (fields: { upload: string; charset?: string }) => Promise<Reply>,
): Promise<Reply> {
  if (Number(headers['content-length']) > MAX_IMPORT_BYTES) throw fileTooLarge();
  const type = new MIMEType(headers['content-type'] || 'text/csv');
  if (type.type === 'multipart')
    throw new Failure(
      'invalid',
      'Send the file itself as the body, not in a form. With curl, use --data-binary @file.',
    );
  const charset = type.params.get('charset');
  let rowsDone = 0;
  const [source, file] = [(body as Readable) ?? Readable.from([]), new PassThrough()];
  source.on('error', (error) => file.destroy(error)).pipe(file.on('error', () => {}));
  const upload = offerBytes(bus, 'gateway', file);
  const progress = hearProgress(bus, upload, (done) => {
    rowsDone = done;
  });
  return whileConnected(
    bus,
    send({ upload, ...(charset && { charset }) }),
    () => new Failure('unknown', `Foyer lost its connection to NATS during the import. ${storedSoFar(rowsDone)}`),
  ).finally(() => {
    progress.unsubscribe();
    // The rest of a refused file is thrown away, or the connection's next request would wait behind it.
    source.unpipe(file).resume();
  });
}
