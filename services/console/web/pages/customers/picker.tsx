import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { dotted, phoneLabel } from '../../lib/format.ts';
import { useList } from '../../lib/queries.ts';
import { SearchBox } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { CustomerDialog } from './edit.tsx';

export function contactOf({ company, phone, email, addresses }: CustomerView): string {
  return dotted(company, phone && phoneLabel(phone), email, addresses[0]);
}

interface PickerProps {
  onPick: (customer: CustomerView) => void;
  /** The id of a customer to leave out. */
  except?: string;
  canAdd?: boolean;
}

export function CustomerPicker({ onPick, except, canAdd }: PickerProps): VNode {
  const [q, setQ] = useState('');
  const found = useList('GET customers', { q, limit: 6 });
  const offered = { ...found, data: found.data?.filter(({ id }) => id !== except), loadMore: undefined };
  return (
    <div class="stack">
      <SearchBox label="Search customers" onSearch={setQ} />
      <div class="card">
        <Rows of={offered} empty={<Empty title="No customer matches" />}>
          {(customer) => (
            <li key={customer.id}>
              <button type="button" class="pick" onClick={() => onPick(customer)}>
                <strong dir="auto">{customer.name}</strong>
                <span class="row-detail">{contactOf(customer)}</span>
              </button>
            </li>
          )}
        </Rows>
      </div>
      {canAdd && (
        <Opener label="New customer" icon={Plus}>
          {(close) => <CustomerDialog onClose={close} onSaved={onPick} />}
        </Opener>
      )}
    </div>
  );
}
