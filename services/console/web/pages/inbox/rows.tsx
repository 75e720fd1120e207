import { BellOff, Check, Phone, Reply, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { InboxItem } from '#libs/contracts/crm.ts';
import type { Wire } from '../../lib/api.ts';
import { relative } from '../../lib/clock.ts';
import { counted, dotted, phoneLabel, words } from '../../lib/format.ts';
import type { List } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Button } from '../../ui/controls.tsx';
import { CallLink, CustomerLink } from '../../ui/links.tsx';
import { Rows } from '../../ui/loaded.tsx';
import { Badge, Row, type Tone } from '../../ui/page.tsx';
import { type Task, TaskDialog } from './dialogs.tsx';

type Item = Wire<InboxItem>;

export const KINDS: Record<Item['kind'], { label: string; tone: Tone }> = {
  callback: { label: 'Callback', tone: 'warn' },
  message: { label: 'Message', tone: 'info' },
  text: { label: 'Text', tone: 'info' },
  lead: { label: 'Lead', tone: 'warn' },
  request: { label: 'Request', tone: 'door' },
};

interface ItemProps {
  item: Item;
  who: string;
  start: (task: Task) => void;
}

/** A comma makes a phone wait for the answer before it dials the extension. */
function RingBack({ item: { phone, extension }, who }: Omit<ItemProps, 'start'>): VNode {
  return (
    <a class="button" href={`tel:${phone}${extension ? `,${extension}` : ''}`} aria-label={`Ring back: ${who}`}>
      <Phone /> Ring back
    </a>
  );
}

/** No list of words catches every refusal, so whoever reads a reply can act on it. */
function StopTexts({ item: { id, phone }, who }: Omit<ItemProps, 'start'>): VNode {
  const { send } = useSite();
  async function stop(): Promise<void> {
    await send('PUT text-consent', { phone: phone ?? '', text_ok: false });
    await send('POST inbox/:id/done', { id, note: 'Texts stopped.' });
  }
  return <Action label="Stop texts" about={who} icon={BellOff} run={stop} done="They will get no more texts." />;
}

function OwnerActions({ item, who, start }: ItemProps): VNode | null {
  const { send } = useSite();
  const { id, kind, status } = item;
  const reopen = (): Promise<unknown> => send('POST inbox/:id/reopen', { id });
  if (item.accepted) return null;
  if (status === 'done') return <Action label="Reopen" about={who} icon={RotateCcw} run={reopen} done="Reopened." />;
  if (kind === 'request') {
    const decline = (): Promise<unknown> => send('POST inbox/:id/done', { id });
    return (
      <>
        <Action label="Decline" about={who} run={decline} done="Declined." undo={reopen} />
        <Button label="Accept" about={who} icon={Check} onClick={() => start('accept')} />
      </>
    );
  }
  return (
    <>
      {kind === 'text' && <Button label="Answer" about={who} icon={Reply} onClick={() => start('answer')} />}
      {kind === 'text' && <StopTexts item={item} who={who} />}
      <Button label="Mark done" about={who} icon={Check} onClick={() => start('close')} />
    </>
  );
}

function ItemRow({ item, who, start }: ItemProps): VNode {
  const { clock, isOwner } = useSite();
  const { kind, phone, extension, status, due_at, closed_at, customer_id, outbound_attempts } = item;
  const ended = kind === 'request' ? (item.accepted ? 'Accepted' : 'Declined') : 'Closed';
  const waiting = due_at
    ? dotted(`Due ${relative(due_at)} (${clock.brief(due_at)})`, item.team && words(item.team))
    : clock.brief(item.created_at);
  return (
    <Row
      title={customer_id ? <CustomerLink id={customer_id} name={who} /> : who}
      badges={
        <>
          <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>
          {status === 'overdue' && <Badge tone="bad">Overdue</Badge>}
          {item.urgent && <Badge tone="bad">Urgent</Badge>}
          {outbound_attempts > 0 && <Badge>Rung {counted(outbound_attempts, 'time')}</Badge>}
        </>
      }
      actions={
        <>
          {phone && status !== 'done' && <RingBack item={item} who={who} />}
          {isOwner && <OwnerActions item={item} who={who} start={start} />}
        </>
      }
    >
      <p dir="auto">{item.text ?? 'They asked about an appointment, and did not book.'}</p>
      <p class="meta">
        <span>{dotted(closed_at ? `${ended} ${relative(closed_at)}` : waiting, item.closed_by, item.note)}</span>
        {phone && (item.name || extension) && (
          <span class="nowrap">{dotted(phoneLabel(phone), extension && `ext. ${extension}`)}</span>
        )}
        {item.vapi_call_id && <CallLink id={item.vapi_call_id} />}
      </p>
    </Row>
  );
}

export function InboxRows({ of, empty }: { of: List<Item>; empty: VNode }): VNode {
  // The dialog is kept outside the rows, so that what is being typed survives a colleague's closing of the item.
  const [doing, setDoing] = useState<{ task: Task; item: Item; who: string }>();
  return (
    <>
      <Rows of={of} empty={empty}>
        {(item) => {
          const who = item.name ?? (item.phone ? phoneLabel(item.phone) : 'A caller');
          return <ItemRow key={item.id} item={item} who={who} start={(task) => setDoing({ task, item, who })} />;
        }}
      </Rows>
      {doing && <TaskDialog {...doing} onClose={() => setDoing(undefined)} />}
    </>
  );
}
