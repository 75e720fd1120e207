import { createReadStream, existsSync } from 'node:fs';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { DataFolder } from '../data-folder.ts';
import type { DataOptions, SiteOptions } from './options.ts';

export interface Sending {
  query?: Record<string, string | number | boolean | undefined>;
  body?: object;
  /** The path of a CSV file to send as the body. */
  file?: string;
  onProgress?: (bytesSent: number) => void;
}

/** The owner API, under some path. It uses `node:http`, which starts faster than `fetch` and waits as long as it takes. */
export class Client {
  readonly #base: string;
  readonly #token: string;

  constructor(base: string, token: string) {
    this.#base = base;
    this.#token = token;
  }

  under(path: string): Client {
    return new Client(`${this.#base}/${path}`, this.#token);
  }

  /** The body of a successful reply, as a stream. */
  async open(
    method: string,
    path: string,
    { query = {}, body, file, onProgress }: Sending = {},
  ): Promise<IncomingMessage> {
    if (file && !existsSync(file)) throw new SetupError(`There is no file named ${file}.`);
    const url = new URL(`${this.#base}/${path}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const type = file ? 'text/csv' : body && 'application/json';
    const headers = {
      authorization: `Bearer ${this.#token}`,
      ...(type && { 'content-type': type, 'transfer-encoding': 'chunked' }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(
        url,
        { method, headers, agent: false },
        resolve,
      );
      request.on('error', ({ message }) =>
        reject(new SetupError(`Foyer does not answer at ${url.origin} (${message}). Start it with "foyer up".`)),
      );
      const upload = file ? createReadStream(file) : undefined;
      (upload ?? Readable.from(body ? [JSON.stringify(body)] : [])).on('error', reject).pipe(request);
      upload?.on('data', () => onProgress?.(upload.bytesRead));
    });
    if ((response.statusCode ?? 500) < 300) return response;
    const refusal = (await json(response).catch(() => ({}))) as { message?: string };
    throw new SetupError(refusal.message ?? `Foyer answered ${response.statusCode}.`);
  }

  async send<Reply>(method: string, path: string, sending?: Sending): Promise<Reply> {
    return (await json(await this.open(method, path, sending))) as Reply;
  }
}

/** `/api` of the Foyer that `FOYER_URL` names, else of the one running on the data folder. */
export function connect({ data }: DataOptions): Client {
  const { FOYER_URL, FOYER_ADMIN_TOKEN } = process.env;
  const running = FOYER_URL ? undefined : new DataFolder(data).running;
  const url = FOYER_URL ?? running?.url;
  if (!url)
    throw new SetupError(
      `No Foyer is running on ${data}. Start it with "foyer up", or set FOYER_URL and FOYER_ADMIN_TOKEN.`,
    );
  return new Client(`${url.replace(/\/+$/, '')}/api`, running?.admin_token ?? FOYER_ADMIN_TOKEN ?? '');
}

/** The API of the site that `--site` names, else of the only site that has the line. */
export async function connectSite(options: SiteOptions, line?: Line): Promise<Client> {
  const api = connect(options);
  if (options.site) return api.under(`sites/${encodeURIComponent(options.site)}`);
  const { items } = await api.send<{ items: ({ id: string } & Record<Line, boolean>)[] }>('GET', 'sites');
  const ids = items.filter((site) => !line || site[line]).map(({ id }) => id);
  if (ids.length !== 1)
    throw new SetupError(ids.length ? `Name a site with --site: ${ids.join(', ')}.` : `No site has a ${line}.`);
  return api.under(`sites/${ids[0]}`);
}

/** Gives a function that sends one request to the site that `connectSite` chooses for a line. */
export function senderFor(
  line: Line,
): <Reply>(options: SiteOptions, method: string, path: string, sending?: Sending) => Promise<Reply> {
  return async (options, method, path, sending) => (await connectSite(options, line)).send(method, path, sending);
}
