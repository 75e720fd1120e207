import { Users } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CustomerView } from '#libs/contracts/identity.ts';
import type { Item } from '../../lib/api.ts';
import { useList } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { type Closable, Dialog, FormDialog, Opener } from '../../ui/dialog.tsx';
import { CustomerLink } from '../../ui/links.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Page, Row } from '../../ui/page.tsx';
import { CustomerPicker, contactOf } from './picker.tsx';

/** Merges `customer` with `other`, asking first who that is if it is not given. */
export function MergeDialog({
  customer,
  onClose,
  ...props
}: Closable & { customer: CustomerView; other?: CustomerView }): VNode {
  const { send } = useSite();
  const [other, setOther] = useState(props.other);
  if (!other) {
    return (
      <Dialog title={`Merge ${customer.name} with`} onClose={onClose}>
        <CustomerPicker except={customer.id} onPick={setOther} />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Merge these customers?"
      submit="Merge"
      done="Customers merged."
      onClose={onClose}
      onSubmit={({ into }) =>
        send('POST customers/:id/merge', { id: into === other.id ? customer.id : other.id, into })
      }
    >
      <p>Their numbers, addresses, calls and appointments become one customer's. This cannot be undone.</p>
      <fieldset class="options">
        <legend>Keep the name and email of</legend>
        {[other, customer].map((each) => (
          <label key={each.id} class="check">
            <input type="radio" name="into" value={each.id} defaultChecked={each === other} />
            <span>
              <strong dir="auto">{each.name}</strong>
              <span class="row-detail">{contactOf(each)}</span>
            </span>
          </label>
        ))}
      </fieldset>
    </FormDialog>
  );
}

function Pair({ pair: { id, reason, customer, other } }: { pair: Item<'GET customers/duplicates'> }): VNode {
  const { send, isOwner } = useSite();
  const actions = (
    <>
      <Opener label="Two people" about={customer.name} look="quiet">
        {(close) => (
          <FormDialog
            title="Keep these customers apart?"
            submit="Keep apart"
            done="Kept apart."
            onClose={close}
            onSubmit={() => send('DELETE customers/duplicates/:id', { id })}
          >
            <p>They leave this list for good. You can still merge them from either one's page.</p>
          </FormDialog>
        )}
      </Opener>
      <Opener label="Merge" about={customer.name}>
        {(close) => <MergeDialog customer={customer} other={other} onClose={close} />}
      </Opener>
    </>
  );
  return (
    <Row title={`Same ${reason}`} actions={isOwner && actions}>
      <div class="columns">
        {[other, customer].map((each) => (
          <div key={each.id}>
            <CustomerLink id={each.id} name={each.name} />
            <p class="meta">{contactOf(each)}</p>
          </div>
        ))}
      </div>
    </Row>
  );
}

export function DuplicatesPage(): VNode {
  const { href } = useSite();
  const pairs = useList('GET customers/duplicates');
  return (
    <Page
      title="Possible duplicates"
      subtitle="Merge only those that you know to be one person: either one's number then reaches all of their appointments."
      back={['Customers', href('customers')]}
    >
      <div class="card">
        <Rows of={pairs} empty={<Empty icon={Users} title="No duplicates" />}>
          {(pair) => <Pair key={pair.id} pair={pair} />}
        </Rows>
      </div>
    </Page>
  );
}
