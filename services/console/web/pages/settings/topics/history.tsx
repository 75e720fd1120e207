import type { VNode } from 'preact';
import { gateway, type Item } from '../../../lib/api.ts';
import { useList } from '../../../lib/queries.ts';
import { useSite } from '../../../lib/site.ts';
import { Opener } from '../../../ui/dialog.tsx';
import { Empty, Rows } from '../../../ui/loaded.tsx';
import { Badge, Row } from '../../../ui/page.tsx';
import { ChangeDialog } from '../form/change-dialog.tsx';

function Change({ change: { id, at, actor, undone, items } }: { change: Item<'GET settings/history'> }): VNode {
  const site = useSite();
  const title = items.map(({ label }) => label).join(', ');
  const summaries = items.map(({ item, label, summary }) => (
    <p key={item} class="lines" dir="auto">
      {items.length > 1 ? `${label}: ${summary}` : summary}
    </p>
  ));
  const send = (confirm?: true): Promise<unknown> =>
    gateway.send('POST sites/:site/settings/history/:id/undo', { site: site.id, id }, { query: { confirm } });
  const undo = (
    <Opener label="Undo" about={title} look="quiet">
      {(close) => (
        <ChangeDialog title={`Undo this change to ${title}?`} submit="Undo" done="Undone." send={send} onClose={close}>
          {summaries}
        </ChangeDialog>
      )}
    </Opener>
  );
  return (
    <Row title={title} badges={undone && <Badge>Undone</Badge>} actions={!undone && undo}>
      {summaries}
      <p class="meta">
        By {actor}, {site.clock.dateTime(at)}
      </p>
    </Row>
  );
}

export function History(): VNode {
  return (
    <div class="card">
      <Rows of={useList('GET settings/history')} empty={<Empty title="Nothing has been changed yet" />}>
        {(change) => <Change key={change.id} change={change} />}
      </Rows>
    </div>
  );
}
