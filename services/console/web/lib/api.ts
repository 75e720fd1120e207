import { ApiClient, ApiError, type ApiRequest, type Transport } from '#libs/api-client/client.ts';
import type { GatewayRoute, SiteRoute } from '#libs/api-client/routes.ts';

export { ApiError, filled, withQuery } from '#libs/api-client/client.ts';
export type { Item, Reply, Wire } from '#libs/api-client/routes.ts';

export type SiteApi = ApiClient<SiteRoute, Blob, Response>;

let csrfToken = '';

export function setCsrfToken(token: string): void {
  csrfToken = token;
}

/** The keys of POSTs whose outcome is not known. One that is sent again carries the same key, and is done once. */
const unsettled = new Map<string, string>();

async function send({
  method,
  path,
  headers,
  body,
}: ApiRequest<Blob>): Promise<{ status: number; response: Response }> {
  const change = method === 'POST' && typeof body === 'string' ? path + body : '';
  // randomUUID is offered only over HTTPS.
  const key = change && (unsettled.get(change) ?? crypto.getRandomValues(new Uint32Array(4)).join('-'));
  if (key) unsettled.set(change, key);
  const response = await fetch(path, {
    method,
    headers: { ...headers, 'x-csrf-token': csrfToken, ...(key && { 'idempotency-key': key }) },
    body,
  }).catch(() => Promise.reject(new ApiError(0, 'Foyer cannot be reached. Check your connection.')));
  if (response.status < 500) unsettled.delete(change);
  return { status: response.status, response };
}

const transport: Transport<Blob, Response> = { send, json: (response) => response.json() };

export const gateway = new ApiClient<GatewayRoute, Blob, Response>(transport);

export function apiOf(site: string): SiteApi {
  return new ApiClient(transport, site);
}

/** Saves a reply as a file. A plain link would show a refusal as a page of JSON. */
export async function download(reply: Promise<Response>, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await reply).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
