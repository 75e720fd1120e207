import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import { askVapi } from './api.ts';
import { someText } from './messages.ts';

/** Such as a `Context`. */
export interface Asker {
  site: Site;
  signal: AbortSignal;
}

const listed = z.looseObject({ id: z.string(), createdAt: someText });
export type Listed = z.infer<typeof listed>;

const LARGEST_PAGE = 1000;

/**
 * Every page of one of Vapi's lists. They run newest first and have no cursor, so each page ends at a time:
 * all that share that time are asked for together, and the next page begins before it.
 */
export async function* listPages(
  { site, signal }: Asker,
  path: string,
  query: Record<string, string> = {},
  size = LARGEST_PAGE,
): AsyncGenerator<Listed[]> {
  const get = async (range: Record<string, string>, limit: number): Promise<Listed[]> => {
    const search = new URLSearchParams({ ...query, ...range, limit: String(limit) });
    return z.array(listed).parse(await askVapi(site, { path: `${path}?${search}`, signal }));
  };
  let page = await get({}, size);
  for (;;) {
    const last = page.length === size ? page.at(-1)?.createdAt : undefined;
    if (!last) return yield page;
    yield page.filter(({ createdAt }) => createdAt !== last);
    yield await get({ createdAtGe: last, createdAtLe: last }, LARGEST_PAGE);
    page = await get({ createdAtLt: last }, size);
  }
}

export async function listAll(asker: Asker, path: string): Promise<Listed[]> {
  const all: Listed[] = [];
  for await (const page of listPages(asker, path)) all.push(...page);
  return all;
}
