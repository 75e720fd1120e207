import { Check, PhoneOutgoing } from 'lucide-preact';
import type { VNode } from 'preact';
import type { CallbackItem } from '#libs/contracts/crm.ts';
import { filled, type Wire } from '../lib/api.ts';
import { relative } from '../lib/clock.ts';
import { counted, dotted, phoneLabel, words } from '../lib/format.ts';
import { useList } from '../lib/queries.ts';
import { type PageProps, setQuery } from '../lib/route.ts';
import { useSite } from '../lib/site.ts';
import { Field, Segments } from '../ui/controls.tsx';
import { FormDialog, Opener } from '../ui/dialog.tsx';
import { CallLink, CustomerLink, PhoneLink } from '../ui/links.tsx';
import { Empty, Rows } from '../ui/loaded.tsx';
import { Badge, Page, Row } from '../ui/page.tsx';

function MarkDone({ id, who }: { id: string; who: string }): VNode {
  const { send } = useSite();
  return (
    <Opener label="Mark done" about={who} icon={Check}>
      {(close) => (
        <FormDialog
          title={`Called ${who} back`}
          submit="Mark done"
          done="Callback closed."
          onClose={close}
          onSubmit={(values) => send('POST callbacks/:id/close', { id, ...filled(values) })}
        >
          <Field label="Note" hint="optional">
            <textarea name="note" maxLength={2000} />
          </Field>
        </FormDialog>
      )}
    </Opener>
  );
}

export function CallbackRow({ callback }: { callback: Wire<CallbackItem> }): VNode {
  const { clock, isOwner } = useSite();
  const { id, name, phone, status, due_at, closed_at, customer_id, outbound_attempts } = callback;
  const who = name ?? phoneLabel(phone);
  const timing = closed_at
    ? dotted(`Closed ${relative(closed_at)}`, callback.closed_by, callback.note)
    : dotted(`Due ${relative(due_at)} (${clock.brief(due_at)})`, words(callback.team));
  return (
    <Row
      title={customer_id ? <CustomerLink id={customer_id} name={who} /> : who}
      badges={
        <>
          {status === 'overdue' && <Badge tone="bad">Overdue</Badge>}
          {callback.urgent && <Badge tone="warn">Urgent</Badge>}
          {outbound_attempts > 0 && <Badge>Rung {counted(outbound_attempts, 'time')}</Badge>}
        </>
      }
      actions={isOwner && !closed_at && <MarkDone id={id} who={who} />}
    >
      <p dir="auto">{callback.reason}</p>
      <p class="meta">
        <span>{timing}</span>
        <PhoneLink phone={phone} />
        <CallLink id={callback.vapi_call_id} />
      </p>
    </Row>
  );
}

const EMPTY: Record<string, string> = {
  open: 'Nobody is waiting for a call',
  overdue: 'Nothing is overdue',
  closed: 'No callback has been closed yet',
};

export function CallbacksPage({ query: { status = 'open' } }: PageProps): VNode {
  const callbacks = useList('GET callbacks', { status });
  return (
    <Page
      title="Callbacks"
      subtitle={`Calls that the assistant promised, ${status === 'closed' ? 'newest' : 'soonest due'} first.`}
      actions={
        <Segments
          label="Show"
          value={status}
          options={{ open: 'Open', overdue: 'Overdue', closed: 'Done' }}
          onChange={(value) => setQuery({ status: value })}
        />
      }
    >
      <div class="card">
        <Rows of={callbacks} empty={<Empty icon={PhoneOutgoing} title={EMPTY[status] ?? ''} />}>
          {(callback) => <CallbackRow key={callback.id} callback={callback} />}
        </Rows>
      </div>
    </Page>
  );
}
