import { useQuery } from '@tanstack/preact-query';
import { Bell, BellOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Topic } from '#libs/contracts/events/shared.ts';
import { gateway, type Reply } from '../../lib/api.ts';
import { counted, DAYS } from '../../lib/format.ts';
import { canPush, ownSubscription, subscribe } from '../../lib/push.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Check, Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, Opener, type Values } from '../../ui/dialog.tsx';
import { Problem } from '../../ui/loaded.tsx';
import { Card, Row } from '../../ui/page.tsx';

type Settings = Reply<'GET session/push/:site'>;

const LABELS: Record<Topic, string> = {
  inbox: 'Callbacks, messages and texts',
  bookings: 'Bookings that are made, moved or cancelled',
  calls: 'A summary of every call',
  summary: 'The daily summary',
  warnings: 'Problems that need attention',
  door: 'Visitors at the door',
};
/** What somebody who has chosen nothing starts with. */
const USUAL: Topic[] = ['inbox', 'warnings', 'door'];

function DoorHours({ hours }: { hours: Settings['door_hours'] }): VNode {
  const [isLimited, setLimited] = useState(!!hours);
  const [days, range] = Object.entries(hours ?? {})[0] ?? [DAYS.slice(0, 5).join(', '), '09:00-17:00'];
  const [from, until] = range.split('-');
  return (
    <>
      <label class="check">
        <input type="checkbox" name="limited" checked={isLimited} onChange={() => setLimited(!isLimited)} />
        The door rings me only at certain times
      </label>
      {isLimited && (
        <>
          <fieldset class="actions" aria-label="Days">
            {DAYS.map((day) => (
              <Check key={day} name={day} on={days.includes(day)}>
                {day}
              </Check>
            ))}
          </fieldset>
          <Field label="From">
            <input type="time" name="from" defaultValue={from} required />
          </Field>
          <Field label="Until">
            <input type="time" name="until" defaultValue={until} required />
          </Field>
        </>
      )}
    </>
  );
}

function TopicsDialog({ settings, onClose }: Closable & { settings: Settings }): VNode {
  const { id: site } = useSite();
  function save(values: Values): Promise<unknown> {
    const days = DAYS.filter((day) => values[day]).join(', ');
    if (values.limited && !days) throw new Error('Choose at least one day.');
    const door_hours = values.limited ? { [days]: `${values.from}-${values.until}` } : null;
    const topics = settings.offered.filter((topic) => values[topic]);
    return gateway.send('PUT session/push/:site', { site, topics, door_hours });
  }
  return (
    <FormDialog title="What to be told" submit="Save" onClose={onClose} onSubmit={save}>
      {settings.offered.map((topic) => (
        <Check key={topic} name={topic} on={settings.topics.includes(topic)}>
          {LABELS[topic]}
        </Check>
      ))}
      {settings.offered.includes('door') && <DoorHours hours={settings.door_hours} />}
    </FormDialog>
  );
}

function DeviceRow({ settings, endpoint }: { settings: Settings; endpoint?: string }): VNode {
  const { id: site } = useSite();
  const { devices, topics, offered, door_hours, public_key } = settings;
  const here = devices.find((device) => device.endpoint === endpoint);
  const others = devices.length - (here ? 1 : 0);
  const elsewhere = others > 0 && `They are on for ${counted(others, 'other device')}.`;
  async function turnOn(): Promise<void> {
    await subscribe(public_key);
    const chosen = topics.length > 0 ? topics : USUAL.filter((topic) => offered.includes(topic));
    await gateway.send('PUT session/push/:site', { site, topics: chosen, door_hours });
  }
  if (!canPush()) {
    return (
      <Row title="This browser cannot show notifications" detail={elsewhere}>
        <p>
          On an iPhone, tap Share and then Add to Home Screen, and open Foyer from there. Its address must start with
          https.
        </p>
      </Row>
    );
  }
  const action = here ? (
    <Action
      label="Turn off"
      icon={BellOff}
      done="This device will not be told."
      run={() => gateway.send('DELETE session/devices/:id', { id: here.id })}
      undo={turnOn}
    />
  ) : (
    <Action label="Turn on" icon={Bell} look="primary" run={turnOn} />
  );
  return <Row title={`Notifications are ${here ? 'on' : 'off'} for this device`} detail={elsewhere} actions={action} />;
}

export function Notifications(): VNode {
  const { id: site, name } = useSite();
  const { data, error, refetch } = useQuery({
    queryKey: ['site', site, 'push'],
    queryFn: () => Promise.all([gateway.send('GET session/push/:site', { site }), ownSubscription()]),
  });
  const [settings, subscription] = data ?? [];
  const chosen = settings?.offered.filter((topic) => settings.topics.includes(topic)) ?? [];
  const [days, range] = Object.entries(settings?.door_hours ?? {})[0] ?? [];
  return (
    <Card title="Notifications">
      {error && <Problem error={error} retry={refetch} />}
      {settings && (
        <ul class="rows">
          <DeviceRow settings={settings} endpoint={subscription?.endpoint} />
          <Row
            title={`What you are told about ${name}`}
            detail={days && chosen.includes('door') && `The door rings you on ${days}, ${range}.`}
            actions={<Opener label="Choose">{(close) => <TopicsDialog settings={settings} onClose={close} />}</Opener>}
          >
            <p>{chosen.map((topic) => `${LABELS[topic]}.`).join(' ') || 'Nothing.'}</p>
          </Row>
        </ul>
      )}
    </Card>
  );
}
