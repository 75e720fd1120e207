import type { VNode } from 'preact';
import type { Item } from '#libs/api-client/routes.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { dotted, phoneLabel } from '../../lib/format.ts';
import { useList, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { CallLink } from '../../ui/links.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Card, Row } from '../../ui/page.tsx';

type Change = Item<'GET customers/:id/history'>;

const TITLES: Record<Change['kind'], string> = {
  added: 'Added',
  changed: 'Changed',
  merged: 'A duplicate was merged in',
  undone: 'A change was undone',
};

const LABELS: Partial<Record<keyof CustomerView, string>> = {
  name: 'Name',
  company: 'Company',
  phones: 'Phone',
  unverified_phones: 'Numbers only spoken',
  mobile: 'Mobile',
  extensions: 'Extensions',
  email: 'Email',
  email_spoken: 'Email only spoken',
  other_emails: 'Other emails',
  addresses: 'Addresses',
  notes: 'Notes',
  trusted: 'Trusted',
};

function inWords(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  const parts = typeof value === 'object' ? Object.values(value ?? {}) : [value ?? ''];
  return parts.map((part) => phoneLabel(String(part))).join('; ') || 'none';
}

function linesOf({ kind, before, after }: Change): string[] {
  return (Object.keys(LABELS) as (keyof CustomerView)[]).flatMap((field) => {
    const [was, is] = [inWords(before[field]), inWords(after[field])];
    if (was === is || (kind === 'added' && is === 'no')) return [];
    return `${LABELS[field]}: ${kind === 'added' ? is : `${was} → ${is}`}`;
  });
}

function ChangeRow({ id, change }: { id: string; change: Change }): VNode {
  const { send, clock, isOwner } = useSite();
  const lines = linesOf(change);
  const undo = isOwner && change.can_undo && (
    <Action
      label="Undo"
      about={lines.join(', ')}
      done="The change is undone."
      run={() => send('POST customers/:id/history/:change/undo', { id, change: change.id })}
    />
  );
  const detail = (
    <>
      {dotted(clock.dateTime(change.at), change.by && `by ${change.by}`)}{' '}
      {change.vapi_call_id && <CallLink id={change.vapi_call_id} label="on a call" />}
    </>
  );
  return (
    <Row title={TITLES[change.kind]} detail={detail} actions={undo}>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Row>
  );
}

export function Changes({ id }: { id: string }): VNode {
  const changes = useList('GET customers/:id/history', { id, limit: 10 });
  return (
    <Card title="Changes to their details">
      <Rows of={changes} empty={<Empty title="No changes" />}>
        {(change) => <ChangeRow key={change.id} id={id} change={change} />}
      </Rows>
    </Card>
  );
}

function RequestActions({ id, summary }: { id: string; summary: string }): VNode {
  const { send } = useSite();
  return (
    <>
      <Action
        label="Decline"
        about={summary}
        done="Declined."
        run={() => send('POST requests/:id/decline', { id })}
        undo={() => send('POST inbox/:id/reopen', { id })}
      />
      <Action
        label="Accept"
        about={summary}
        look="primary"
        done="The change is made."
        run={() => send('POST requests/:id/accept', { id })}
      />
    </>
  );
}

/** What callers asked for that caller id was not enough for. */
export function Requests({ id }: { id: string }): VNode | null {
  const { clock, isOwner } = useSite();
  const open = useRead('GET requests', { customer_id: id, status: 'open' }).data?.items ?? [];
  if (open.length === 0) return null;
  return (
    <Card title="Waiting for your yes" tone="warn">
      <p class="card-text muted">Caller id can be forged. If in doubt, ring them on the number on file first.</p>
      <ul class="rows">
        {open.map((request) => (
          <Row
            key={request.id}
            title={request.summary}
            detail={
              <>
                {clock.dateTime(request.created_at)} <CallLink id={request.vapi_call_id} label="on a call" />
              </>
            }
            actions={isOwner && <RequestActions {...request} />}
          />
        ))}
      </ul>
    </Card>
  );
}
