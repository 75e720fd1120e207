import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Pass } from '#libs/contracts/door.ts';
import type { Wire } from '../../lib/api.ts';
import { justBefore, now } from '../../lib/clock.ts';
import { dotted } from '../../lib/format.ts';
import { useList } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, Opener } from '../../ui/dialog.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';
import { ImportButton } from '../import/dialog.tsx';
import { KINDS, PassDialog } from './pass-dialog.tsx';

// The server's "now" and this device's are never quite the same.
const SOON_MS = 5000;

function SendDialog({ id, onClose }: Closable & { id: string }): VNode {
  const { send } = useSite();
  return (
    <FormDialog
      title="Send the PIN and its times"
      submit="Send"
      done="Sent."
      onClose={onClose}
      onSubmit={({ to = '' }) => send('POST passes/:id/send', { id, to })}
    >
      <Field label="Mobile number or email address">
        <input name="to" required maxLength={254} autocomplete="off" />
      </Field>
    </FormDialog>
  );
}

function PassRow({ pass }: { pass: Wire<Pass> }): VNode {
  const { send, clock } = useSite();
  const { id, value, host, until, uses, used, schedule, next_works } = pass;
  const worksNow = !!next_works && Date.parse(next_works) < now() + SOON_MS;
  const end = (moment: string): string =>
    clock.dayOf(justBefore(moment)) === clock.dayOf(moment)
      ? `Ends: ${clock.dateTime(moment)}`
      : `Last day: ${clock.date(justBefore(moment))}`;
  return (
    <Row
      title={value}
      badges={
        <>
          <Badge>{pass.appointment_id ? 'Appointment' : KINDS[pass.kind]}</Badge>
          {worksNow && <Badge tone="good">Works now</Badge>}
          {!next_works && <Badge tone="bad">Will not work again</Badge>}
          {pass.after_hours && <Badge tone="info">After hours</Badge>}
        </>
      }
      actions={
        <>
          {pass.kind === 'pin' && (
            <Opener label="Send" about={value} look="quiet">
              {(close) => <SendDialog id={id} onClose={close} />}
            </Opener>
          )}
          <Action
            label="Revoke"
            about={value}
            look="quiet"
            done="Pass revoked."
            run={() => send('DELETE passes/:id', { id })}
            undo={() => send('POST passes/:id/restore', { id })}
          />
        </>
      }
    >
      <p class="meta">
        {dotted(
          pass.label,
          host && `Host: ${host}`,
          ...Object.entries(schedule ?? {}).map((entry) => entry.join(' ')),
          next_works && !worksNow && `Next works: ${clock.dateTime(next_works)}`,
          until ? end(until) : 'No end',
          pass.lapses && used === 0 && 'Lapses 30 minutes after it first opens',
          uses !== null && `Used ${used} of ${uses}`,
        )}
      </p>
    </Row>
  );
}

export function Passes(): VNode {
  const all = useList('GET passes');
  const passes = { ...all, data: all.data?.filter((pass) => !pass.word_of_the_day) };
  return (
    <Card
      title="Passes"
      actions={
        <>
          <ImportButton kind="passes" />
          <Opener label="Add pass" icon={Plus}>
            {(close) => <PassDialog onClose={close} />}
          </Opener>
        </>
      }
    >
      <Rows of={passes} empty={<Empty title="No passes">A pass lets a visitor in by name, word or PIN.</Empty>}>
        {(pass) => <PassRow key={pass.id} pass={pass} />}
      </Rows>
    </Card>
  );
}
