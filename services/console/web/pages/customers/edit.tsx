import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { oneLine, phoneLabel } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Check, Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, type Values } from '../../ui/dialog.tsx';

interface Props extends Closable {
  /** Left out, the dialog adds one. */
  customer?: CustomerView;
  onSaved?: (customer: CustomerView) => void;
}

const LABELS = {
  name: 'Name',
  company: 'Company',
  phones: 'Phone numbers',
  mobile: 'Mobile',
  email: 'Email',
  other_emails: 'Other emails',
  addresses: 'Addresses',
  notes: 'Notes',
  trusted: 'Trusted',
};
type Key = keyof typeof LABELS;
type Texts = Record<Key, string>;

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

function textsOf(customer?: CustomerView): Texts {
  const { phones = [], extensions = {}, other_emails = [], addresses = [] } = customer ?? {};
  return {
    name: customer?.name ?? '',
    company: customer?.company ?? '',
    phones: phones.map((phone) => (extensions[phone] ? `${phone} x${extensions[phone]}` : phone)).join('\n'),
    mobile: customer?.mobile ?? '',
    email: customer?.email ?? '',
    other_emails: other_emails.join('\n'),
    addresses: addresses.map(oneLine).join('\n'),
    notes: customer?.notes ?? '',
    trusted: customer?.trusted ? 'on' : '',
  };
}

function asFields(key: Key, text: string): object {
  // Each number's line holds its extension.
  if (key === 'phones') return { phones: linesOf(text), extensions: {} };
  if (key === 'other_emails' || key === 'addresses') return { [key]: linesOf(text) };
  return { [key]: key === 'trusted' ? !!text : text.trim() };
}

/** Names those who hold a number that is being typed, before it is saved. */
function SharedNumber({ typed, id }: { typed: string; id?: string }): VNode | null {
  const digits = typed
    .replace(/[a-z].*/i, '')
    .replace(/\D/g, '')
    .replace(/^0+/, '');
  const found = useRead('GET customers', { q: digits, limit: 10 }, { enabled: digits.length >= 9 }).data?.items ?? [];
  const numberOf = ({ phones, unverified_phones }: CustomerView): string | undefined =>
    phones.find((phone) => phone.endsWith(digits) && !unverified_phones.includes(phone));
  const holders = found.filter((other) => other.id !== id && numberOf(other));
  if (!holders[0]) return null;
  return (
    <p class="notice" data-tone="warn" role="status">
      {phoneLabel(numberOf(holders[0]) ?? '')} is also the number of {holders.map(({ name }) => name).join(' and ')}. A
      call from it will be asked who is speaking, and can act for any of them.
    </p>
  );
}

export function CustomerDialog({ customer, onClose, onSaved }: Props): VNode {
  const { send } = useSite();
  const [shown] = useState(() => textsOf(customer));
  const [base, setBase] = useState(shown);
  const [id] = useState(customer?.id);
  const [numbers, setNumbers] = useState({ phones: shown.phones, mobile: '' });

  async function save(values: Values): Promise<void> {
    const entered = (key: Key): string => (values[key] ?? '').replaceAll('\r', '');
    // Only what was changed is sent, so that what a call or a colleague changes meanwhile is kept.
    const changed = (Object.keys(LABELS) as Key[]).filter((key) => entered(key) !== shown[key]);
    const sent = Object.assign({}, ...changed.map((key) => asFields(key, entered(key))));
    if (!id) return onSaved?.(await send('POST customers', sent));

    const latest = await send('GET customers/:id', { id });
    const current = textsOf(latest);
    const clashes = latest.id === id ? changed.filter((key) => current[key] !== base[key]) : [];
    if (clashes.length > 0) {
      setBase(current);
      const theirs = clashes.map((key) => `${LABELS[key]}: ${linesOf(current[key]).join('; ') || 'none'}.`).join(' ');
      throw new Error(`Someone changed this meanwhile, so nothing was saved. ${theirs} Save again to replace it.`);
    }
    const saved = await send('PATCH customers/:id', { ...sent, id, revision: latest.revision });
    onSaved?.(saved);
  }

  const noteNumbers = ({ currentTarget: { name, value } }: { currentTarget: { name: string; value: string } }): void =>
    setNumbers({ ...numbers, [name]: value });
  const typed = new Set(linesOf(`${numbers.phones}\n${numbers.mobile}`));
  return (
    <FormDialog
      title={customer ? 'Edit customer' : 'Add a customer'}
      submit="Save"
      done="Customer saved."
      onClose={onClose}
      onSubmit={save}
    >
      <Field label={LABELS.name}>
        <input name="name" required maxLength={200} autocomplete="off" defaultValue={shown.name} />
      </Field>
      <Field label={LABELS.company}>
        <input name="company" maxLength={200} autocomplete="off" defaultValue={shown.company} />
      </Field>
      <Field label={LABELS.phones} hint="one on each line, with any extension as x12">
        <textarea name="phones" rows={2} defaultValue={shown.phones} onInput={noteNumbers} />
      </Field>
      <Field label={LABELS.mobile} hint="the number that takes texts">
        <input
          name="mobile"
          type="tel"
          maxLength={100}
          autocomplete="off"
          defaultValue={shown.mobile}
          onInput={noteNumbers}
        />
      </Field>
      {[...typed]
        .slice(0, 11)
        .map((line) => !linesOf(shown.phones).includes(line) && <SharedNumber key={line} typed={line} id={id} />)}
      <Field label={LABELS.email}>
        <input name="email" type="email" maxLength={320} autocomplete="off" defaultValue={shown.email} />
      </Field>
      <Field label={LABELS.other_emails} hint="one on each line">
        <textarea name="other_emails" rows={1} defaultValue={shown.other_emails} />
      </Field>
      <Field label={LABELS.addresses} hint="one on each line">
        <textarea name="addresses" rows={2} defaultValue={shown.addresses} />
      </Field>
      <Field label={LABELS.notes} hint="the assistant never sees them">
        <textarea name="notes" rows={2} maxLength={10_000} defaultValue={shown.notes} />
      </Field>
      <Check name="trusted" on={!!shown.trusted}>
        Trusted: no ceiling on their bookings or changes
      </Check>
    </FormDialog>
  );
}
