import { Ban } from 'lucide-preact';
import type { VNode } from 'preact';
import type { BlockedNumber } from '#libs/contracts/identity.ts';
import { filled } from '../../lib/api.ts';
import { phoneLabel } from '../../lib/format.ts';
import { useList, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, Opener } from '../../ui/dialog.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Badge, Page, Row } from '../../ui/page.tsx';

interface Caller {
  phone: string;
  customer: string | null;
}

function BlockDialog({ caller, onClose }: Closable & { caller?: Caller }): VNode {
  const { send } = useSite();
  return (
    <FormDialog
      title={caller ? `Block ${phoneLabel(caller.phone)}?` : 'Block a number'}
      submit="Block"
      danger
      done="Blocked."
      onClose={onClose}
      onSubmit={(values) => send('POST blocked-numbers', { phone: caller?.phone, ...filled(values) })}
    >
      <p>The assistant will turn away every call from this number, until you unblock it.</p>
      {caller?.customer && (
        <p class="notice" data-tone="warn">
          This call was from your customer {caller.customer}.
        </p>
      )}
      {!caller && (
        <Field label="Number">
          <input type="tel" name="phone" required maxLength={100} />
        </Field>
      )}
      <Field label="Note" hint="optional">
        <input name="note" maxLength={500} />
      </Field>
    </FormDialog>
  );
}

function Unblock({ blocked: { phone, note } }: { blocked: BlockedNumber }): VNode {
  const { send } = useSite();
  return (
    <Action
      label="Unblock"
      about={phoneLabel(phone)}
      done="Unblocked."
      run={() => send('DELETE blocked-numbers/:phone', { phone })}
      undo={() => send('POST blocked-numbers', { phone, note })}
    />
  );
}

function Block({ caller }: { caller?: Caller }): VNode {
  return (
    <Opener label={caller ? 'Block this number' : 'Block a number'} icon={Ban}>
      {(close) => <BlockDialog caller={caller} onClose={close} />}
    </Opener>
  );
}

/** Whether a call's number is blocked, and the button that changes that. */
export function CallerBlock(caller: Caller): VNode | null {
  const { isOwner } = useSite();
  const found = useRead('GET blocked-numbers', { phone: caller.phone }).data;
  const blocked = found?.items[0];
  if (!blocked) return found && isOwner ? <Block caller={caller} /> : null;
  return (
    <>
      <Badge tone="bad">This number is blocked</Badge>
      {isOwner && <Unblock blocked={blocked} />}
    </>
  );
}

export function BlockedPage(): VNode {
  const { href, isOwner } = useSite();
  const empty = (
    <Empty icon={Ban} title="No number is blocked">
      Block one here, or from the page of its call.
    </Empty>
  );
  return (
    <Page title="Blocked numbers" back={['Calls', href('calls')]} actions={isOwner && <Block />}>
      <div class="card">
        <Rows of={useList('GET blocked-numbers')} empty={empty}>
          {(blocked) => (
            <Row
              key={blocked.phone}
              title={phoneLabel(blocked.phone)}
              detail={blocked.note}
              actions={isOwner && <Unblock blocked={blocked} />}
            />
          )}
        </Rows>
      </div>
    </Page>
  );
}
