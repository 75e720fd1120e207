import { useQuery } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { Problem } from '../ui/loaded.tsx';

/** A page whose script is fetched when it is first opened. */
export function lazy<Props extends object>(
  name: string,
  load: () => Promise<(props: Props) => VNode>,
): (props: Props) => VNode {
  return function Lazy(props) {
    const { data: Page, error } = useQuery({
      queryKey: ['script', name],
      queryFn: load,
      staleTime: Infinity,
      refetchInterval: false,
    });
    // A browser does not fetch a failed script again, and after an upgrade it has another name.
    if (error) return <Problem error={new Error('This page could not be loaded.')} retry={() => location.reload()} />;
    return Page ? <Page {...props} /> : <div class="skeleton" role="status" aria-label="Loading" />;
  };
}
