import type { VNode } from 'preact';
import type { listCalendars } from '#libs/contracts/calendar-google.ts';
import type { listParked } from '#libs/contracts/compliance.ts';
import type { listAlerts } from '#libs/contracts/console.ts';
import type { listDuplicates } from '#libs/contracts/identity.ts';
import type { Item } from '../../lib/api.ts';
import { relative } from '../../lib/clock.ts';
import { atLeast, dotted, words } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { FormDialog, Opener } from '../../ui/dialog.tsx';
import { CallLink } from '../../ui/links.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';

function AlertRow({ alert }: { alert: Item<typeof listAlerts> }): VNode {
  const { send, isOwner } = useSite();
  const { id, message, count, call_ids } = alert;
  return (
    <Row
      title={message}
      badges={count > 1 && <Badge tone="warn">{count} times</Badge>}
      actions={isOwner && <Action label="Dismiss" about={message} run={() => send('DELETE', `alerts/${id}`)} />}
    >
      <p class="meta">
        <span>{dotted(words(alert.service), alert.step, relative(alert.last_at))}</span>
        {call_ids.map((call, at) => (
          <CallLink key={call} id={call} label={call_ids.length > 1 ? `Call ${at + 1}` : undefined} />
        ))}
      </p>
    </Row>
  );
}

function ParkedRow({ work }: { work: Item<typeof listParked> }): VNode {
  const { send, isOwner } = useSite();
  const { id, worker, vapi_call_id } = work;
  const actions = (
    <>
      <Opener label="Give up" about={worker} look="quiet">
        {(close) => (
          <FormDialog
            title="Give up on this work?"
            submit="Give up"
            danger
            onClose={close}
            onSubmit={() => send('DELETE', `parked/${id}`)}
          >
            <p>It will never be done, and whatever it was to store or send is lost.</p>
          </FormDialog>
        )}
      </Opener>
      <Action label="Retry" about={worker} done="That worked." run={() => send('POST', `parked/${id}/replay`)} />
    </>
  );
  return (
    <Row title={work.error} badges={<Badge tone="bad">Parked</Badge>} actions={isOwner && actions}>
      <p class="meta">
        <span>{dotted(words(work.service), worker, relative(work.parked_at))}</span>
        {vapi_call_id && <CallLink id={vapi_call_id} />}
      </p>
    </Row>
  );
}

function CalendarRow({ calendar: { crews, problem, synced_at } }: { calendar: Item<typeof listCalendars> }): VNode {
  return (
    <Row
      title={`Google Calendar is out of date, so ${crews.join(', ')} cannot be booked`}
      badges={<Badge tone="bad">Stale</Badge>}
    >
      <p class="meta">{dotted(problem, synced_at ? `Last read ${relative(synced_at)}` : 'Never read')}</p>
    </Row>
  );
}

export function Attention(): VNode | null {
  const { reception, href } = useSite();
  const alerts = useRead<typeof listAlerts>('alerts', { limit: 10 });
  const parked = useRead<typeof listParked>('parked', { limit: 10 });
  const calendars = useRead<typeof listCalendars>('calendars', {}, { enabled: reception });
  const duplicates = useRead<typeof listDuplicates>('customers/duplicates', { limit: 99 }, { enabled: reception });
  // A check that could not be made must not pass for one that found nothing.
  const faults = new Set([alerts, parked, calendars, duplicates].flatMap(({ error }) => error?.message ?? []));

  const rows = [
    ...[...faults].map((fault) => <Row key={fault} title="Not everything could be checked" detail={fault} />),
    ...(calendars.data?.items ?? [])
      .filter(({ status }) => status === 'stale')
      .map((each) => <CalendarRow key={each.id} calendar={each} />),
    ...(parked.data?.items ?? []).map((work) => <ParkedRow key={work.id} work={work} />),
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
