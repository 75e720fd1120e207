import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Mistake } from '#libs/config/mistakes.ts';
import { ApiError } from '../lib/api.ts';
import { words } from '../lib/format.ts';
import { isRefusal, type List, type Load, statusOf } from '../lib/queries.ts';

export function Empty(props: { icon?: LucideIcon; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      {props.icon && <props.icon />}
      <strong>{props.title}</strong>
      {props.children && <p>{props.children}</p>}
    </div>
  );
}

export function mistakesIn(error: unknown): Mistake[] | undefined {
  return error instanceof ApiError ? (error.body.mistakes as Mistake[] | undefined) : undefined;
}

/** The API names a field as a program knows it, such as `other_emails[1]`. */
function inWords({ path, message }: Mistake): string {
  return path ? `${words(path.replace(/\[\d+]/g, '').replace(/^.*\./, ''))}: ${message}` : message;
}

export function Problem({ error, retry }: { error: Error; retry?: () => unknown }): VNode {
  return (
    <div class="notice" data-tone="bad" role="alert">
      <p>{mistakesIn(error)?.map(inWords).join('\n') ?? error.message}</p>
      {retry && (
        <button type="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

/** Shows data once it is there. What was loaded stays through an outage, but not through a refusal. */
export function Loaded<Data>({ of, children }: { of: Load<Data>; children: (data: Data) => ComponentChildren }): VNode {
  const { data, error, refetch } = of;
  if (error && (data === undefined || isRefusal(error))) return <Problem error={error} retry={refetch} />;
  if (data === undefined) return <div class="skeleton" role="status" aria-label="Loading" />;
  // The shell says once, for all, that Foyer cannot be reached.
  return (
    <>
      {error && statusOf(error) !== 0 && <Problem error={error} retry={refetch} />}
      {children(data)}
    </>
  );
}

export function Rows<Each>(props: { of: List<Each>; empty: VNode; children: (item: Each) => VNode }): VNode {
  const { of, empty, children } = props;
  return (
    <Loaded of={of}>
      {(items) => (
        <>
          {items.length === 0 ? (
            empty
          ) : (
            <ul class="rows" aria-busy={of.isPlaceholderData} inert={of.isPlaceholderData}>
              {items.map(children)}
            </ul>
          )}
          {of.loadMore && (
            <button type="button" class="more" onClick={of.loadMore}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
