import { useEffect, useState } from 'preact/hooks';
import { withQuery } from './api.ts';

/** An address such as `#/sites/greenscape/calls?q=hedge`. */
export interface Route {
  parts: string[];
  query: Record<string, string>;
}

function readRoute(): Route {
  const [path = '', query] = location.hash.slice(1).split('?');
  return { parts: path.split('/').filter(Boolean), query: Object.fromEntries(new URLSearchParams(query)) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const update = (): void => setRoute(readRoute());
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

/** Filters live in the address, so that Back, a reload and a shared link all keep them. */
export function setQuery(changes: Record<string, string>): void {
  const { parts, query } = readRoute();
  location.replace(withQuery(`#/${parts.join('/')}`, { ...query, ...changes }));
}

/** What every page is given. */
export interface PageProps {
  /** The part of the address after the page's name. */
  id?: string;
  query: Route['query'];
}
