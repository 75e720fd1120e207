import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { SiteSummary } from '#libs/contracts/console.ts';
import { apiOf, type SiteApi, withQuery } from './api.ts';
import { Clock } from './clock.ts';

/** The site whose pages are open. */
export interface Site extends SiteSummary, Pick<SiteApi, 'send' | 'open'> {
  isOwner: boolean;
  clock: Clock;
  href(path: string, query?: object): string;
}

export function openSite(summary: SiteSummary): Site {
  const { send, open } = apiOf(summary.id);
  return {
    ...summary,
    isOwner: summary.role === 'owner',
    clock: new Clock(summary.timezone),
    href: (path, query) => withQuery(`#/sites/${summary.id}/${path}`, query),
    send,
    open,
  };
}

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  return useContext(SiteContext) as Site;
}
