import { Inbox } from 'lucide-preact';
import type { VNode } from 'preact';
import { useList } from '../../lib/queries.ts';
import { oneOf, type PageProps, setQuery } from '../../lib/route.ts';
import { Segments, Select } from '../../ui/controls.tsx';
import { Empty } from '../../ui/loaded.tsx';
import { Card, Page } from '../../ui/page.tsx';
import { InboxRows, KINDS } from './rows.tsx';

const EMPTY = { open: 'Nobody is waiting', overdue: 'Nothing is overdue', done: 'Nothing is done yet' };

// Addresses of the Callbacks page say `closed`.
const STATUSES = new Map<string | undefined, keyof typeof EMPTY>([
  ['overdue', 'overdue'],
  ['done', 'done'],
  ['closed', 'done'],
]);

const KIND_OPTIONS = Object.fromEntries(Object.entries(KINDS).map(([kind, { label }]) => [kind, `${label}s`]));

export function InboxPage({ query }: PageProps): VNode {
  const status = STATUSES.get(query.status) ?? 'open';
  const kind = oneOf(KINDS, query.kind);
  const items = useList('GET inbox', { status, kind });
  return (
    <Page
      title="Inbox"
      subtitle={status === 'done' ? 'Newest first.' : 'Promised callbacks come first, soonest due at the top.'}
      actions={
        <>
          <Select
            label="Kind"
            value={kind ?? ''}
            options={{ '': 'Everything', ...KIND_OPTIONS }}
            onChange={(value) => setQuery({ kind: value })}
          />
          <Segments
            label="Show"
            value={status}
            options={{ open: 'Open', overdue: 'Overdue', done: 'Done' }}
            onChange={(value) => setQuery({ status: value })}
          />
        </>
      }
    >
      <div class="card">
        <InboxRows of={items} empty={<Empty icon={Inbox} title={EMPTY[status]} />} />
      </div>
    </Page>
  );
}

/** What a customer is waiting for, and then the latest that is done. Their requests have a card of their own. */
export function CustomerInbox({ customer_id }: { customer_id: string }): VNode {
  const open = useList('GET inbox', { customer_id, status: 'open' });
  const done = useList('GET inbox', { customer_id, status: 'done', limit: 10 });
  const data = open.data && done.data && [...open.data, ...done.data].filter(({ kind }) => kind !== 'request');
  return (
    <Card title="Inbox">
      <InboxRows of={{ ...done, data, error: open.error ?? done.error }} empty={<Empty title="Nothing from them" />} />
    </Card>
  );
}
