import type { ReadStream } from 'node:fs';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { json } from 'node:stream/consumers';
import { SetupError } from '#libs/config/setup-error.ts';
import type { SiteSummary } from '#libs/contracts/console.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { Page } from '#libs/db/page.ts';
import { DataFolder } from '../data-folder.ts';
import type { DataOptions, ListOptions, SiteOptions } from './options.ts';
import { addressOf } from './running.ts';

type Query = Record<string, string | number | boolean | undefined>;

interface Sending {
  query?: Query;
  body?: object;
  /** A file to send as the body. */
  csv?: ReadStream;
}

/** The owner API, under some path. It uses `node:http`, which starts faster than `fetch` and waits as long as it takes. */
export class Client {
  readonly base: string;
  readonly token: string;

  constructor(base: string, token: string) {
    this.base = base;
    this.token = token;
  }

  /** The body of a successful reply, as a stream. */
  async open(method: string, path: string, { query = {}, body, csv }: Sending = {}): Promise<IncomingMessage> {
    const url = new URL(`${this.base}/${path}`);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const type = csv ? 'text/csv' : body && 'application/json';
    const headers = { authorization: `Bearer ${this.token}`, ...(type && { 'content-type': type }) };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
      const request = send(url, { method, headers, agent: false }, resolve).on('error', ({ message }) =>
        reject(new SetupError(`Foyer does not answer at ${url.origin} (${message}). Start it with "foyer up".`)),
      );
      if (csv) csv.on('error', ({ message }) => reject(new SetupError(message))).pipe(request);
      else request.end(JSON.stringify(body));
    });
    if ((response.statusCode ?? 500) < 300) return response;
    const refusal = (await json(response).catch(() => ({}))) as { message?: string };
    throw new SetupError(refusal.message ?? `Foyer answered ${response.statusCode}.`);
  }

  async send<Reply>(method: string, path: string, sending?: Sending): Promise<Reply> {
    return (await json(await this.open(method, path, sending))) as Reply;
  }

  list<Item>(path: string, { limit, after }: Partial<ListOptions> = {}, filters: Query = {}): Promise<Page<Item>> {
    return this.send('GET', path, { query: { ...filters, limit, after } });
  }
}

export class SiteClient extends Client {
  readonly #timeZone: string;
  #format: Intl.DateTimeFormat | undefined;

  constructor(api: Client, site: SiteSummary) {
    super(`${api.base}/sites/${site.id}`, api.token);
    this.#timeZone = site.timezone;
  }

  /** A moment as the site's clock shows it. Swedish writes it as 2027-01-31 14:30. */
  clock(moment: Date | string | null): string {
    this.#format ??= new Intl.DateTimeFormat('sv', {
      dateStyle: 'short',
      timeStyle: 'short',
      timeZone: this.#timeZone,
    });
    return moment ? this.#format.format(new Date(moment)) : '';
  }
}

/** `/api` of the Foyer that `FOYER_URL` names, else of the one running on the data folder. */
export function connect(options: DataOptions): Client {
  const { FOYER_URL, FOYER_ADMIN_TOKEN } = process.env;
  const url = addressOf(options, 'FOYER_URL').replace(/\/+$/, '');
  if (!/^https?:\/\//.test(url)) throw new SetupError('Write FOYER_URL whole, as in https://foyer.example.com.');
  const token = FOYER_URL ? FOYER_ADMIN_TOKEN : new DataFolder(options.data).running?.admin_token;
  if (!token) throw new SetupError(`Set FOYER_URL, and FOYER_ADMIN_TOKEN to a token that opens ${url}.`);
  return new Client(`${url}/api`, token);
}

/** The API of the site that `--site` names, else of the only site that has the line. */
export async function connectSite(options: SiteOptions, line?: Line): Promise<SiteClient> {
  const api = connect(options);
  const { items } = await api.list<SiteSummary>('sites');
  const fitting = items.filter((site) => !line || site[line]);
  const [chosen, another] = options.site ? items.filter(({ id }) => id === options.site) : fitting;
  if (chosen && !another) return new SiteClient(api, chosen);
  if (fitting.length === 0) throw new SetupError(`No site has a ${line ?? 'line'}.`);
  const unknown = options.site ? `There is no site named ${options.site}. ` : '';
  throw new SetupError(`${unknown}Name a site with --site: ${fitting.map(({ id }) => id).join(', ')}.`);
}
