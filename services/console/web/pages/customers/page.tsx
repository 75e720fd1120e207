import { Download, Plus, SearchX, Users } from 'lucide-preact';
import type { VNode } from 'preact';
import { download } from '../../lib/api.ts';
import { atLeast } from '../../lib/format.ts';
import { useList, useRead } from '../../lib/queries.ts';
import type { PageProps } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Action, SearchBox } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Page, Row } from '../../ui/page.tsx';
import { ImportButton } from '../import/dialog.tsx';
import { CustomerPage } from './customer-page.tsx';
import { DuplicatesPage } from './duplicates.tsx';
import { CustomerDialog } from './edit.tsx';
import { ErasureNotice } from './erase.tsx';
import { contactOf } from './picker.tsx';

function CustomerList({ query: { q, erasure } }: PageProps): VNode {
  const site = useSite();
  const customers = useList('GET customers', { q });
  const duplicates = useRead('GET customers/duplicates', { limit: 99 }).data;
  const actions = (
    <>
      <ImportButton kind="customers" />
      <Action label="Export" icon={Download} run={() => download(site.open('GET customers.csv'), 'customers.csv')} />
      <Opener label="Add" about="a customer" icon={Plus} look="primary">
        {(close) => (
          <CustomerDialog onClose={close} onSaved={({ id }) => location.assign(site.href(`customers/${id}`))} />
        )}
      </Opener>
    </>
  );
  const empty = q ? (
    <Empty icon={SearchX} title="No customer matches">
      Try part of a name, company, number, email, address or note.
    </Empty>
  ) : (
    <Empty icon={Users} title="No customers yet">
      Callers are added as they book. Import your list, and the assistant knows them by their number.
    </Empty>
  );
  return (
    <Page title="Customers" actions={site.isOwner && actions}>
      {erasure && <ErasureNotice id={erasure} />}
      <search class="toolbar">
        <SearchBox label="Search name, number or address" value={q} />
        {!!duplicates?.items.length && (
          <a class="button" href={site.href('customers/duplicates')}>
            Possible duplicates <span class="count">{atLeast(duplicates)}</span>
          </a>
        )}
      </search>
      <div class="card">
        <Rows of={customers} empty={empty}>
          {(customer) => (
            <Row
              key={customer.id}
              title={customer.name}
              href={site.href(`customers/${customer.id}`)}
              detail={contactOf(customer)}
            />
          )}
        </Rows>
      </div>
    </Page>
  );
}

export function CustomersPage({ id, query }: PageProps): VNode {
  if (id === 'duplicates') return <DuplicatesPage />;
  return id ? <CustomerPage id={id} /> : <CustomerList query={query} />;
}
