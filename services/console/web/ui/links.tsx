import type { VNode } from 'preact';
import { phoneLabel } from '../lib/format.ts';
import { useSite } from '../lib/site.ts';

export function PhoneLink({ phone }: { phone: string }): VNode {
  return (
    <a class="nowrap" href={`tel:${phone}`}>
      {phoneLabel(phone)}
    </a>
  );
}

export function CallLink({ id, label = 'Open the call' }: { id: string; label?: string }): VNode {
  return <a href={useSite().href(`calls/${id}`)}>{label}</a>;
}

export function CustomerLink({ id, name }: { id: string; name: string | null }): VNode {
  return (
    <a dir="auto" href={useSite().href(`customers/${id}`)}>
      {name ?? 'Customer'}
    </a>
  );
}
