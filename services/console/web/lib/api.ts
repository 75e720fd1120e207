import type { z } from 'zod';

/** A value as JSON carries it. */
export type Wire<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Wire<Value[Key]> }
    : Value;

/** A declaration from the contracts. Only its types reach the browser. */
export interface Declared {
  request: z.ZodType;
  reply: z.ZodType;
}

export type Reply<Api extends Declared> = Wire<z.output<Api['reply']>>;
export type Fields<Api extends Declared> = { [Key in keyof z.input<Api['request']>]?: unknown };
export type Item<Api extends Declared> = Reply<Api> extends { items: (infer Each)[] } ? Each : never;

export class ApiError extends Error {
  /** Zero when Foyer could not be reached. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

let csrfToken = '';

export function setCsrfToken(token: string): void {
  csrfToken = token;
}

/** The fields that were filled in: to the API, a blank one is one left out. */
export function filled(fields: object): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== ''));
}

export function withQuery(path: string, fields: object = {}): string {
  const query = String(new URLSearchParams(filled(fields)));
  return query ? `${path}?${query}` : path;
}

/** Sends a request under `/api/`, and throws an `ApiError` whose message is fit to show. */
async function open(method: string, path: string, body?: object): Promise<Response> {
  const isFile = body instanceof File;
  const headers = filled({
    'x-csrf-token': csrfToken,
    'content-type': body && (isFile ? 'text/csv' : 'application/json'),
  });
  const response = await fetch(`/api/${path}`, { method, headers, body: isFile ? body : JSON.stringify(body) }).catch(
    () => Promise.reject(new ApiError(0, 'Foyer cannot be reached. Check your connection.')),
  );
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new ApiError(response.status, refusal.message ?? `Foyer is not answering (${response.status}).`);
}

export async function request<Result>(method: string, path: string, body?: object): Promise<Result> {
  return (await open(method, path, body)).json();
}

/** Saves a reply as a file. A plain link would show a refusal as a page of JSON. */
export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await open('GET', path)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
