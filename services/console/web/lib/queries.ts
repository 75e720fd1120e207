import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/preact-query';
import { useRef } from 'preact/hooks';
import type { FieldsAnd, Item, ReadRoute, Reply } from '#libs/api-client/routes.ts';
import { ApiError } from './api.ts';
import { useSite } from './site.ts';

export const SESSION_KEY = ['session'];

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.status : undefined;
}

export function isRefusal(error: unknown): boolean {
  const status = statusOf(error) ?? 0;
  return status >= 400 && status < 500;
}

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => {
      if (statusOf(error) === 401 && queryKey[0] !== SESSION_KEY[0])
        queries.invalidateQueries({ queryKey: SESSION_KEY });
    },
  }),
  defaultOptions: {
    // Polling covers what no fact announces, and proxies that hold back the live stream.
    queries: {
      refetchInterval: 20_000,
      refetchOnReconnect: true,
      // A list that is gone back to must still have all the pages that it had.
      gcTime: 30 * 60_000,
      networkMode: 'always',
      retry: (tries, error) => tries < 1 && !isRefusal(error),
    },
    // A change made offline must fail now. Sent later, it might open the door to someone else.
    mutations: { networkMode: 'always' },
  },
});

export function refreshSite(site: string): Promise<void> {
  return queries.invalidateQueries({ queryKey: ['site', site] });
}

/** Something being loaded. */
export interface Load<Data> {
  data: Data | undefined;
  error: Error | null;
  /** The data is from the previous query, while the new one loads. */
  isPlaceholderData: boolean;
  refetch(): unknown;
}

interface ReadOptions {
  enabled?: boolean;
  refetchInterval?: number;
  refetchIntervalInBackground?: boolean;
  placeholderData?: typeof keepPreviousData;
}

export function useRead<Of extends ReadRoute>(route: Of, ...rest: FieldsAnd<Of, ReadOptions>): Load<Reply<Of>> {
  const [fields, options] = rest;
  const { id, send } = useSite();
  return useQuery<Reply<Of>, Error, Reply<Of>>({
    queryKey: ['site', id, route, fields],
    queryFn: () => send(route, ...([fields] as FieldsAnd<Of, never>)),
    ...(options as object),
  });
}

export interface List<Each> extends Load<Each[]> {
  /** Set while there is another page. */
  loadMore?: () => unknown;
}

export function useList<Of extends ReadRoute>(route: Of, ...[fields]: FieldsAnd<Of, never>): List<Item<Of>> {
  const { id, send } = useSite();
  const query = useInfiniteQuery({
    queryKey: ['site', id, route, fields, 'pages'],
    queryFn: async ({ pageParam: after }) => {
      const page = await send(route, ...([{ limit: 50, ...fields, after }] as unknown as FieldsAnd<Of, never>));
      return page as { items: Item<Of>[]; next: string | null };
    },
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  const { data, error, isPlaceholderData, refetch, hasNextPage, fetchNextPage } = query;
  const items = data?.pages.flatMap((page) => page.items);
  return { data: items, error, isPlaceholderData, refetch, loadMore: hasNextPage ? () => fetchNextPage() : undefined };
}

export interface Change<Input> {
  run(input: Input): void;
  busy: boolean;
  error: Error | null;
}

/** Runs a change, one at a time, and then has the page ask again for what it shows. */
export function useChange<Input>(
  work: (input: Input) => Promise<unknown>,
  { onDone, onError }: { onDone?: () => void; onError?: (error: Error) => void } = {},
): Change<Input> {
  const { id } = useSite();
  // `isPending` changes only with the next render.
  const isRunning = useRef(false);
  const { mutate, isPending, error } = useMutation({
    mutationFn: work,
    onSuccess: () => onDone?.(),
    onError,
    onSettled: () => {
      isRunning.current = false;
      refreshSite(id);
    },
  });
  function run(input: Input): void {
    if (!isRunning.current) mutate(input);
    isRunning.current = true;
  }
  return { run, busy: isPending, error };
}
