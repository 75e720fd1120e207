import type { Site } from '#libs/config/site.ts';
import { shorten } from '#libs/text/shorten.ts';

export class VapiError extends Error {
  override name = 'VapiError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface VapiRequest {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  body?: unknown;
  signal: AbortSignal;
}

/** One request to Vapi's REST API. Redirects are not followed, so the key goes nowhere else. */
export function fetchVapi({ vapi }: Site, { method, path, body, signal }: VapiRequest): Promise<Response> {
  if (!vapi.api_key) throw new Error('This site has no vapi.api_key.');
  const headers = {
    authorization: `Bearer ${vapi.api_key.reveal()}`,
    ...(body ? { 'content-type': 'application/json' } : {}),
  };
  return fetch(new URL(path, vapi.api_url), {
    method,
    headers,
    body: JSON.stringify(body),
    redirect: 'manual',
    signal,
  });
}

/** Gives the reply's JSON, or throws a `VapiError`. */
export async function askVapi(site: Site, request: VapiRequest): Promise<unknown> {
  const response = await fetchVapi(site, request);
  if (response.ok) return response.json();
  throw new VapiError(response.status, `Vapi answered ${response.status}: ${shorten(await response.text(), 300)}`);
}
