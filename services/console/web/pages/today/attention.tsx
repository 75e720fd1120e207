import type { VNode } from 'preact';
import type { Item } from '../../lib/api.ts';
import { relative } from '../../lib/clock.ts';
import { atLeast, counted, dotted } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { FormDialog, Opener } from '../../ui/dialog.tsx';
import { CallLink } from '../../ui/links.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';

function Origin({ service, step, at, calls }: { service: string; step: string; at: string; calls: string[] }): VNode {
  const shown = [...new Set(calls)].slice(0, 10);
  return (
    <p class="meta">
      <span>{dotted(relative(at), `${service}: ${step}`)}</span>
      {shown.map((call, index) => (
        <CallLink key={call} id={call} label={shown.length > 1 ? `Call ${index + 1}` : undefined} />
      ))}
    </p>
  );
}

function AlertRow({ alert }: { alert: Item<'GET alerts'> }): VNode {
  const { send, isOwner } = useSite();
  const { id, message, count, call_ids } = alert;
  return (
    <Row
      title={message}
      badges={count > 1 && <Badge tone="warn">{count} times</Badge>}
      actions={isOwner && <Action label="Dismiss" about={message} run={() => send('DELETE alerts/:id', { id })} />}
    >
      <Origin service={alert.service} step={alert.step} at={alert.last_at} calls={call_ids} />
    </Row>
  );
}

type Parked = Item<'GET parked'>;

/** All the work that one fault parked. */
function ParkedRow({ works }: { works: Parked[] }): VNode {
  const { send, isOwner } = useSite();
  const { error, service, worker, parked_at } = works.at(-1) as Parked;

  // One that fails again must not hold back those behind it.
  async function sendForEach(route: 'POST parked/:id/replay' | 'DELETE parked/:id'): Promise<void> {
    const faults: Error[] = [];
    for (const { id } of works) await send(route, { id }).catch((fault) => faults.push(fault));
    const worked = works.length - faults.length;
    if (faults[0]) throw new Error(`${worked > 0 ? `${worked} of ${works.length} worked. ` : ''}${faults[0].message}`);
  }

  const actions = (
    <>
      <Opener label="Give up" about={error} look="quiet">
        {(close) => (
          <FormDialog
            title={`Give up on ${counted(works.length, 'task')}?`}
            submit="Give up"
            danger
            onClose={close}
            onSubmit={() => sendForEach('DELETE parked/:id')}
          >
            <p>The work will never be done, and whatever it was to store or send is lost.</p>
          </FormDialog>
        )}
      </Opener>
      <Action label="Retry" about={error} done="That worked." run={() => sendForEach('POST parked/:id/replay')} />
    </>
  );
  return (
    <Row
      title={`${counted(works.length, 'task')} could not be finished`}
      badges={<Badge tone="bad">Parked</Badge>}
      actions={isOwner && actions}
    >
      <p>{error}</p>
      <Origin service={service} step={worker} at={parked_at} calls={works.flatMap((work) => work.vapi_call_id ?? [])} />
    </Row>
  );
}

function CalendarRow({ calendar: { crews, problem, synced_at } }: { calendar: Item<'GET calendars'> }): VNode {
  return (
    <Row
      title={`Google Calendar is out of date, so ${crews.join(', ')} cannot be booked`}
      badges={<Badge tone="bad">Stale</Badge>}
    >
      {problem && <p>{problem}</p>}
      <p class="meta">{synced_at ? `Last read ${relative(synced_at)}` : 'Never read'}</p>
    </Row>
  );
}

export function Attention(): VNode | null {
  const { reception, href } = useSite();
  const alerts = useRead('GET alerts', { limit: 10 });
  const parked = useRead('GET parked');
  const calendars = useRead('GET calendars', {}, { enabled: reception });
  const duplicates = useRead('GET customers/duplicates', { limit: 99 }, { enabled: reception });
  // A check that could not be made must not pass for one that found nothing.
  const faults = new Set([alerts, parked, calendars, duplicates].flatMap(({ error }) => error?.message ?? []));

  const rows = [
    ...[...faults].map((fault) => <Row key={fault} title="Not everything could be checked" detail={fault} />),
    ...(calendars.data?.items ?? [])
      .filter(({ status }) => status === 'stale')
      .map((each) => <CalendarRow key={each.id} calendar={each} />),
    ...[...Map.groupBy(parked.data?.items ?? [], ({ worker, error }) => worker + error)].map(([fault, works]) => (
      <ParkedRow key={fault} works={works} />
    )),
    ...(alerts.data?.items ?? []).map((alert) => <AlertRow key={alert.id} alert={alert} />),
  ];
  const [pair] = duplicates.data?.items ?? [];
  if (pair && duplicates.data) {
    rows.push(
      <Row
        key="duplicates"
        title="Possible duplicate customers"
        href={href('customers/duplicates')}
        badges={<Badge tone="warn">{atLeast(duplicates.data)}</Badge>}
        detail={`${pair.customer.name} and ${pair.other.name} have the same ${pair.reason}.`}
      />,
    );
  }
  if (rows.length === 0) return null;
  return (
    <Card title="Needs attention" tone="warn">
      <ul class="rows">{rows}</ul>
    </Card>
  );
}
