import type { VNode } from 'preact';
import type { Item } from '../../lib/api.ts';
import { LOCALE, relative } from '../../lib/clock.ts';
import { atLeast, counted, dotted, phoneLabel } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { FormDialog, Opener } from '../../ui/dialog.tsx';
import { CallLink } from '../../ui/links.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';
import { toast } from '../../ui/toast.tsx';

/** Named by who called, where that is known. */
function Caller({ id }: { id: string }): VNode {
  const { data } = useRead('GET calls/:id', { id }, { refetchInterval: Infinity });
  const who = data?.customer_name ?? (data?.phone && phoneLabel(data.phone));
  return <CallLink id={id} label={who ? `Call from ${who}` : undefined} />;
}

const CALLS_SHOWN = 5;

/** When it happened and to whom, and, folded away, what an engineer will ask for. */
function Origin({ at, calls, technical }: { at: string; calls: string[]; technical: string }): VNode {
  return (
    <>
      <p class="meta">
        <span>{relative(at)}</span>
        {[...new Set(calls)].slice(0, CALLS_SHOWN).map((call) => (
          <Caller key={call} id={call} />
        ))}
      </p>
      <details class="muted">
        <summary>Technical details</summary>
        {technical}
      </details>
    </>
  );
}

function AlertRow({ alert }: { alert: Item<'GET alerts'> }): VNode {
  const { send, isOwner } = useSite();
  const { id, message, count, call_ids } = alert;
  return (
    <Row
      title={message}
      badges={count > 1 && <Badge tone="warn">{count} times</Badge>}
      actions={
        isOwner && (
          <Action
            label="Dismiss"
            about={message}
            done="Dismissed."
            run={() => send('DELETE alerts/:id', { id })}
            undo={() => send('POST alerts/:id/restore', { id })}
          />
        )
      }
    >
      <Origin at={alert.last_at} calls={call_ids} technical={dotted(`${alert.service}: ${alert.step}`, alert.detail)} />
    </Row>
  );
}

type Parked = Item<'GET parked'>;

/** All the work that one fault parked. */
function ParkedRow({ works }: { works: Parked[] }): VNode {
  const { send, isOwner } = useSite();
  const { task, error, service, worker, parked_at } = works.at(-1) as Parked;

  // One that fails again must not hold back those behind it.
  async function retry(): Promise<void> {
    const notes = new Set<string>();
    let [worked, failed] = [0, 0];
    for (const { id } of works) {
      const replayed = await send('POST parked/:id/replay', { id }).catch(() => undefined);
      if (!replayed) failed++;
      else if (replayed.note) notes.add(replayed.note);
      else worked++;
    }
    if (worked === works.length) return toast('That worked.');
    const again = failed > 0 && 'It failed again, so it stays on this list.';
    throw new Error([worked > 0 && `${worked} of ${works.length} worked.`, ...notes, again].filter(Boolean).join(' '));
  }

  async function giveUp(): Promise<void> {
    for (const { id } of works) await send('DELETE parked/:id', { id });
  }

  const actions = (
    <>
      <Opener label="Give up" about={task} look="quiet">
        {(close) => (
          <FormDialog
            title={`Give up on ${counted(works.length, 'task')}?`}
            submit="Give up"
            danger
            done="Given up."
            onClose={close}
            onSubmit={giveUp}
          >
            <p>The work will never be done, and whatever it was to store or send is lost.</p>
          </FormDialog>
        )}
      </Opener>
      <Action label="Retry" about={task} run={retry} />
    </>
  );
  return (
    <Row
      title={`${task} failed`}
      badges={<Badge tone="bad">{counted(works.length, 'task')} stopped</Badge>}
      actions={isOwner && actions}
    >
      <p>Foyer has stopped trying. Retry once the cause is mended, or give it up.</p>
      <Origin
        at={parked_at}
        calls={works.flatMap((work) => work.vapi_call_id ?? [])}
        technical={dotted(`${service}: ${worker}`, error)}
      />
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

function UnreachedRow({ teams }: { teams: string[] }): VNode {
  return (
    <Row
      title={`Nobody would hear of a callback for ${new Intl.ListFormat(LOCALE, { type: 'disjunction' }).format(teams)}`}
      href={useSite().href('account')}
    >
      <p>
        Callers are promised a call back. <u>Turn on notifications</u> on your phone, or set up email, texts or chat.
      </p>
    </Row>
  );
}

export function Attention(): VNode | null {
  const { reception, href, clock } = useSite();
  const alerts = useRead('GET alerts', { limit: 20 });
  const reach = useRead('GET reach', {}, { enabled: reception });
  const parked = useRead('GET parked');
  const calendars = useRead('GET calendars', {}, { enabled: reception });
  const conflicts = useRead('GET conflicts', { limit: 50 }, { enabled: reception });
  const duplicates = useRead('GET customers/duplicates', { limit: 99 }, { enabled: reception });
  // A check that could not be made must not pass for one that found nothing.
  const faults = new Set(
    [alerts, reach, parked, calendars, conflicts, duplicates].flatMap(({ error }) => error?.message ?? []),
  );

  const stale = calendars.data?.items.filter(({ status }) => status === 'stale') ?? [];
  const unreached = reach.data?.unreached_teams ?? [];
  // A stale calendar has a row of its own.
  const problems = alerts.data?.items.filter(({ kind }) => stale.length === 0 || kind !== 'calendar_unreadable') ?? [];

  const rows = [
    ...[...faults].map((fault) => <Row key={fault} title="Not everything could be checked" detail={fault} />),
    ...stale.map((each) => <CalendarRow key={each.id} calendar={each} />),
    ...[...Map.groupBy(parked.data?.items ?? [], ({ worker, error }) => worker + error)].map(([fault, works]) => (
      <ParkedRow key={fault} works={works} />
    )),
    ...problems.map((alert) => <AlertRow key={alert.id} alert={alert} />),
    ...(unreached.length > 0 ? [<UnreachedRow key="unreached" teams={unreached} />] : []),
  ];
  const [unsettled] = conflicts.data?.items ?? [];
  if (unsettled && conflicts.data) {
    rows.push(
      <Row
        key="conflicts"
        title="Appointments to settle"
        href={href('schedule', { view: 'conflicts' })}
        badges={<Badge tone="warn">{atLeast(conflicts.data)}</Badge>}
        detail={dotted(unsettled.customer_name, clock.date(unsettled.start_time), unsettled.conflict)}
      />,
    );
  }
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
