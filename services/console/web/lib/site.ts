import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { SiteSummary } from '#libs/contracts/console.ts';
import { type Declared, type Fields, type Reply, request, withQuery } from './api.ts';
import { Clock } from './clock.ts';

/** The site whose pages are open. */
export interface Site extends SiteSummary {
  isOwner: boolean;
  clock: Clock;
  href(path: string, query?: object): string;
  send<Api extends Declared>(method: string, path: string, body?: Fields<Api> | File): Promise<Reply<Api>>;
}

export function openSite(summary: SiteSummary): Site {
  return {
    ...summary,
    isOwner: summary.role === 'owner',
    clock: new Clock(summary.timezone),
    href: (path, query) => withQuery(`#/sites/${summary.id}/${path}`, query),
    send: (method, path, body) => request(method, `sites/${summary.id}/${path}`, body),
  };
}

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  return useContext(SiteContext) as Site;
}
