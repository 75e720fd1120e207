import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { oneLine } from '../../lib/format.ts';
import { useSite } from '../../lib/site.ts';
import { Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, type Values } from '../../ui/dialog.tsx';

interface Props extends Closable {
  /** Left out, the dialog adds one. */
  customer?: CustomerView;
  onSaved?: (customer: CustomerView) => void;
}

type Entered = { name: string; email: string; phones: string[]; addresses: string[] };

function linesOf(text = ''): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

function fieldsOf(customer?: CustomerView): Entered {
  const { name = '', email, phones = [], addresses = [] } = customer ?? {};
  return { name, email: email ?? '', phones, addresses: addresses.map(oneLine) };
}

export function CustomerDialog({ customer, onClose, onSaved }: Props): VNode {
  const { send } = useSite();
  const [shown] = useState(() => fieldsOf(customer));

  async function save({ name = '', email = '', phones, addresses }: Values): Promise<void> {
    const entered: Entered = { name, email, phones: linesOf(phones), addresses: linesOf(addresses) };
    // Only what was changed is sent, so that what a call adds meanwhile is kept.
    const changed = Object.entries(entered).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(shown[key as keyof Entered]),
    );
    const sent = Object.fromEntries(changed);
    const saved = await (customer
      ? send('PATCH customers/:id', { ...sent, id: customer.id })
      : send('POST customers', sent));
    onSaved?.(saved);
  }

  return (
    <FormDialog
      title={customer ? 'Edit customer' : 'Add a customer'}
      submit="Save"
      done="Customer saved."
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Name">
        <input name="name" required maxLength={200} autocomplete="off" defaultValue={shown.name} />
      </Field>
      <Field label="Phone numbers" hint="one on each line">
        <textarea name="phones" rows={2} defaultValue={shown.phones.join('\n')} />
      </Field>
      <Field label="Email">
        <input name="email" type="email" maxLength={320} autocomplete="off" defaultValue={shown.email} />
      </Field>
      <Field label="Addresses" hint="one on each line">
        <textarea name="addresses" rows={2} defaultValue={shown.addresses.join('\n')} />
      </Field>
    </FormDialog>
  );
}
