import type { VNode } from 'preact';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { counted } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Check } from '../../ui/controls.tsx';
import { type Closable, FormDialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';

export function EraseDialog({ customer, onClose }: Closable & { customer: CustomerView }): VNode {
  const { send, href } = useSite();

  async function erase(): Promise<void> {
    const { id } = await send('POST customers/:id/erase', { id: customer.id });
    location.replace(href('customers', { erasure: id }));
  }

  return (
    <FormDialog title={`Erase ${customer.name}?`} submit="Erase" danger onClose={onClose} onSubmit={erase}>
      <p>
        Their details, transcripts and recordings are deleted everywhere. The consent log is kept, as proof of what
        callers were told.
      </p>
      <Check name="sure" required>
        I understand that this cannot be undone
      </Check>
    </FormDialog>
  );
}

/** How far an erasure has got, and what is left for the owner to do. */
export function ErasureNotice({ id }: { id: string }): VNode {
  const erasure = useRead('GET erasures/:id', { id }, { refetchInterval: 3000 });
  return (
    <Loaded of={erasure}>
      {({ status, waiting_for, left_at_vapi }) => (
        <p class="notice" role="status" data-tone={status === 'running' || left_at_vapi.length > 0 ? 'warn' : 'good'}>
          {status === 'running'
            ? `Erasing. It goes on until ${waiting_for.join(', ')} confirm.`
            : 'The customer is erased.'}
          {left_at_vapi.length > 0 &&
            ` The site has no Vapi key, so delete ${counted(left_at_vapi.length, 'call')} at Vapi yourself: ${left_at_vapi.join(', ')}.`}
        </p>
      )}
    </Loaded>
  );
}
