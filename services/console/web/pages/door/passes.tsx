import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pass } from '#libs/contracts/door.ts';
import { filled, type Wire } from '../../lib/api.ts';
import { justBefore, now } from '../../lib/clock.ts';
import { dotted } from '../../lib/format.ts';
import { useList } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Check, Field, Segments } from '../../ui/controls.tsx';
import { type Closable, FormDialog, Opener, type Values } from '../../ui/dialog.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';
import { toast } from '../../ui/toast.tsx';

const KINDS: Record<string, string> = { name: 'Name', word: 'Word', pin: 'PIN' };

function PassDialog({ onClose }: Closable): VNode {
  const { send } = useSite();
  const [kind, setKind] = useState('name');

  async function add({ days, hours_from, hours_until, after_hours, ...values }: Values): Promise<void> {
    if (!days && (hours_from || hours_until)) throw new Error('Name the days on which those hours hold.');
    const schedule = days ? { [days]: `${hours_from || '00:00'}-${hours_until || '24:00'}` } : undefined;
    const fields = { ...filled(values), kind, schedule, after_hours: !!after_hours };
    toast(`Pass added: ${(await send('POST passes', fields)).value}`);
  }

  return (
    <FormDialog title="Add a pass" submit="Add pass" onClose={onClose} onSubmit={add}>
      <Segments label="Kind" value={kind} options={KINDS} onChange={setKind} />
      {kind === 'name' ? (
        <Field label="Visitor's full name">
          <input name="value" required maxLength={100} autocomplete="off" />
        </Field>
      ) : (
        <div class="pair">
          <Field label={KINDS[kind] ?? ''} hint="blank draws one">
            <input name="value" maxLength={100} autocomplete="off" inputMode={kind === 'pin' ? 'numeric' : 'text'} />
          </Field>
          <Field label="Who it is for">
            <input name="label" maxLength={200} />
          </Field>
        </div>
      )}
      <div class="pair">
        <Field label="First day" hint="blank is today">
          <input type="date" name="from" />
        </Field>
        <Field label="Last day" hint="blank is one day">
          <input type="date" name="until" />
        </Field>
      </div>
      <div class="pair">
        <Field label="Host" hint="optional">
          <input name="host" maxLength={200} />
        </Field>
        <Field label="Uses" hint="blank is any">
          <input type="number" name="uses" min={1} />
        </Field>
      </div>
      <details>
        <summary>Repeat every week</summary>
        <div class="stack">
          <Field label="Days" hint="with no last day, the pass never ends">
            <input name="days" placeholder="tue, thu or mon-fri" />
          </Field>
          <div class="pair">
            <Field label="From">
              <input type="time" name="hours_from" />
            </Field>
            <Field label="Until">
              <input type="time" name="hours_until" />
            </Field>
          </div>
        </div>
      </details>
      <Check name="after_hours">Also works outside the door's hours</Check>
    </FormDialog>
  );
}

function PassRow({ pass }: { pass: Wire<Pass> }): VNode {
  const { send, clock } = useSite();
  const { id, value, host, from, until, uses, used, schedule } = pass;
  return (
    <Row
      title={value}
      badges={
        <>
          <Badge>{KINDS[pass.kind]}</Badge>
          {pass.state === 'waiting' && <Badge tone="warn">Not now</Badge>}
          {pass.after_hours && <Badge tone="info">After hours</Badge>}
        </>
      }
      actions={
        <Action
          label="Revoke"
          about={value}
          look="quiet"
          done="Pass revoked."
          run={() => send('DELETE passes/:id', { id })}
        />
      }
    >
      <p class="meta">
        {dotted(
          pass.label,
          host && `Host: ${host}`,
          ...Object.entries(schedule ?? {}).map((entry) => entry.join(' ')),
          Date.parse(from) > now() && `Starts: ${clock.dateTime(from)}`,
          until ? `Last day: ${clock.date(justBefore(until))}` : 'No end',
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
        <Opener label="Add pass" icon={Plus}>
          {(close) => <PassDialog onClose={close} />}
        </Opener>
      }
    >
      <Rows of={passes} empty={<Empty title="No passes">A pass lets a visitor in by name, word or PIN.</Empty>}>
        {(pass) => <PassRow key={pass.id} pass={pass} />}
      </Rows>
    </Card>
  );
}
