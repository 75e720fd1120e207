import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/preact-query';
import { ApiError, type Declared, type Fields, type Item, type Reply, request, withQuery } from './api.ts';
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

export function useRead<Api extends Declared>(
  path: string,
  fields?: Fields<Api>,
  options?: ReadOptions,
): Load<Reply<Api>> {
  const { id } = useSite();
  const url = withQuery(`sites/${id}/${path}`, fields);
  return useQuery<Reply<Api>, Error, Reply<Api>>({
    queryKey: ['site', id, url],
    queryFn: () => request('GET', url),
    ...(options as object),
  });
}

export interface List<Each> extends Load<Each[]> {
  /** Set while there is another page. */
  loadMore?: () => unknown;
}

export function useList<Api extends Declared>(path: string, fields?: Fields<Api>): List<Item<Api>> {
  const { id } = useSite();
  const query = useInfiniteQuery({
    queryKey: ['site', id, path, fields],
    queryFn: ({ pageParam: after }) =>
      request<{ items: Item<Api>[]; next: string | null }>(
        'GET',
        withQuery(`sites/${id}/${path}`, { limit: 50, ...fields, after }),
      ),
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
  const { mutate, isPending, error } = useMutation({
    mutationFn: work,
    onSuccess: () => onDone?.(),
    onError,
    onSettled: () => void refreshSite(id),
  });
  return { run: (input) => isPending || mutate(input), busy: isPending, error };
}
