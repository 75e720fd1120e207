import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { ApiClient, ApiError, type Transport } from '#libs/api-client/client.ts';
import type { GatewayRoute, SiteRoute } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { SiteSummary } from '#libs/contracts/console.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { DataFolder } from '../data-folder.ts';
import type { DataOptions, ListOptions, SiteOptions } from './options.ts';
import { addressOf } from './running.ts';

type CommandTransport = Transport<Readable, IncomingMessage>;
export type SiteApi = ApiClient<SiteRoute, Readable, IncomingMessage>;
export type Client = ApiClient<GatewayRoute, Readable, IncomingMessage>;

/** It uses `node:http`, which starts faster than `fetch` and waits as long as it takes. */
export function clientAt(origin: string, token: string): Client {
  const send: CommandTransport['send'] = ({ method, path, headers, body }) =>
    new Promise((resolve, reject) => {
      const open = origin.startsWith('https:') ? httpsRequest : httpRequest;
      const options = { method, headers: { ...headers, authorization: `Bearer ${token}` }, agent: false };
      const request = open(origin + path, options, (response) =>
        resolve({ status: response.statusCode ?? 500, response }),
      );
      request.on('error', ({ message }) =>
        reject(new ApiError(0, `Foyer does not answer at ${origin} (${message}). Start it with "foyer up".`)),
      );
      if (typeof body === 'object') body.on('error', ({ message }) => reject(new SetupError(message))).pipe(request);
      else request.end(body);
    });
  return new ApiClient<GatewayRoute, Readable, IncomingMessage>({ send, json });
}

export function atSite(api: Client, id: string): SiteApi {
  return new ApiClient(api.transport, id);
}

/** What a list command's options ask of the API. */
export function paging({ limit, after }: ListOptions): { limit: number; after?: string } {
  return { limit, after };
}

export class SiteClient extends ApiClient<SiteRoute, Readable, IncomingMessage> {
  readonly #timeZone: string;
  #format: Intl.DateTimeFormat | undefined;

  constructor(api: Client, site: SiteSummary) {
    super(api.transport, site.id);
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

/** The API of the Foyer that `FOYER_URL` names, else of the one running on the data folder. */
export function connect(options: DataOptions): Client {
  const { FOYER_URL, FOYER_ADMIN_TOKEN } = process.env;
  const url = addressOf(options, 'FOYER_URL').replace(/\/+$/, '');
  if (!/^https?:\/\//.test(url)) throw new SetupError('Write FOYER_URL whole, as in https://foyer.example.com.');
  const token = FOYER_URL ? FOYER_ADMIN_TOKEN : new DataFolder(options.data).running?.admin_token;
  if (!token) throw new SetupError(`Set FOYER_URL, and FOYER_ADMIN_TOKEN to a token that opens ${url}.`);
  return clientAt(url, token);
}

/** The API of the site that `--site` names, else of the only site that has the line. */
export async function connectSite(options: SiteOptions, line?: Line): Promise<SiteClient> {
  const api = connect(options);
  const { items } = await api.send('GET sites');
  const fitting = items.filter((site) => !line || site[line]);
  const [chosen, another] = options.site ? items.filter(({ id }) => id === options.site) : fitting;
  if (chosen && !another) return new SiteClient(api, chosen);
  if (fitting.length === 0) throw new SetupError(`No site has a ${line ?? 'line'}.`);
  const unknown = options.site ? `There is no site named ${options.site}. ` : '';
  throw new SetupError(`${unknown}Name a site with --site: ${fitting.map(({ id }) => id).join(', ')}.`);
}
