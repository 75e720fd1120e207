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
  history.replaceState(history.state, '', withQuery(`#/${parts.join('/')}`, { ...query, ...changes }));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** A value from the address, if it is one of the options. An old or mistyped address then shows the usual view. */
export function oneOf<Option extends string>(options: Record<Option, unknown>, value = ''): Option | undefined {
  return Object.hasOwn(options, value) ? (value as Option) : undefined;
}

/** What every page is given. */
export interface PageProps {
  /** The part of the address after the page's name. */
  id?: string;
  query: Route['query'];
}
