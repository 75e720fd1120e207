import type { FieldsAnd, Reply, Route } from './routes.ts';

export class ApiError extends Error {
  /** Zero when Foyer could not be reached. */
  readonly status: number;
  /** The refusal as it came, for those that say more than a message. */
  readonly body: Record<string, unknown>;

  constructor(status: number, message: string, body: Record<string, unknown> = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

export interface Sending<Upload> {
  headers?: Record<string, string>;
  /** Goes into the address even where the fields go into the body. */
  query?: object;
  /** The body. The fields then go into the address. */
  file?: Upload;
}

export interface ApiRequest<Upload> {
  method: string;
  /** From the gateway's root, with its query. */
  path: string;
  headers: Record<string, string>;
  body?: string | Upload;
}

/** How bytes travel: by `fetch` in a browser, and by `node:http` in the command. */
export interface Transport<Upload, Response> {
  /** It throws an `ApiError` with a status of zero if there is no response. */
  send(request: ApiRequest<Upload>): Promise<{ status: number; response: Response }>;
  json(response: Response): Promise<unknown>;
}

/** The fields that were filled in: to the API, a blank one is one left out. */
export function filled(fields: object): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== ''));
}

export function withQuery(path: string, fields: object = {}): string {
  const query = String(new URLSearchParams(filled(fields)));
  return query ? `${path}?${query}` : path;
}

/** The owner API, for the console and the command. A route that the contracts lack does not compile. */
export class ApiClient<Routes extends Route, Upload, Response> {
  readonly transport: Transport<Upload, Response>;
  readonly #base: string;

  /** Name a site for its own routes, and none for the gateway's. */
  constructor(transport: Transport<Upload, Response>, site?: string) {
    this.transport = transport;
    this.#base = site ? `/api/sites/${encodeURIComponent(site)}` : '/api';
  }

  /** A successful response, unread. Anything else throws an `ApiError` whose message is fit to show. */
  readonly open = <Of extends Routes>(route: Of, ...rest: FieldsAnd<Of, Sending<Upload>>): Promise<Response> => {
    const [given, { headers = {}, query, file } = {}] = rest as [object?, Sending<Upload>?];
    const fields: Record<string, unknown> = { ...given };
    const [method = '', pattern = ''] = route.split(' ');
    const path = pattern.replace(/:(\w+)/g, (_, name: string) => {
      const value = String(fields[name]);
      delete fields[name];
      return encodeURIComponent(value);
    });
    const isJson = !file && method !== 'GET' && method !== 'DELETE';
    return this.fetch({
      method,
      path: withQuery(`${this.#base}/${path}`, isJson ? query : { ...fields, ...query }),
      headers: isJson ? { 'content-type': 'application/json', ...headers } : headers,
      body: isJson ? JSON.stringify(fields) : file,
    });
  };

  readonly send = async <Of extends Routes>(route: Of, ...rest: FieldsAnd<Of, Sending<Upload>>): Promise<Reply<Of>> =>
    (await this.transport.json(await this.open(route, ...rest))) as Reply<Of>;

  /** For an address that the API gave, such as a recording's. */
  async fetch(request: ApiRequest<Upload>): Promise<Response> {
    const { status, response } = await this.transport.send(request);
    if (status < 300) return response;
    const refusal = (await this.transport.json(response).catch(() => ({}))) as { message?: string };
    throw new ApiError(status, refusal.message ?? `Foyer is not answering (${status}).`, refusal);
  }
}
