import type { VNode } from 'preact';
import { gateway } from '../../lib/api.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { Opener } from '../../ui/dialog.tsx';
import { Card, Row } from '../../ui/page.tsx';
import type { TopicProps } from './details.ts';
import { ChangeDialog } from './form/change-dialog.tsx';

/** What both the owner and the site's file have changed. */
export function Conflicts({ details: { conflicts, version } }: TopicProps): VNode {
  const { id: site } = useSite();
  const resolve = (item: string, keep: 'file' | 'owner', confirm?: true): Promise<unknown> =>
    gateway.send(
      'POST sites/:site/settings/resolve',
      { site, item, keep },
      { headers: { 'if-match': `"${version}"` }, query: { confirm } },
    );
  return (
    <Card title="Also changed by whoever runs Foyer" tone="warn">
      <ul class="rows">
        {conflicts.map(({ item, label, summary, by }) => {
          const theirs = <p class="lines">{`Theirs would change it like this:\n${summary}`}</p>;
          const actions = (
            <>
              <Opener label="Use theirs" about={label}>
                {(close) => (
                  <ChangeDialog
                    title={label}
                    submit="Use theirs"
                    send={(confirm) => resolve(item, 'file', confirm)}
                    onClose={close}
                  >
                    {theirs}
                  </ChangeDialog>
                )}
              </Opener>
              <Action label="Keep ours" about={label} done="Kept." run={() => resolve(item, 'owner')} />
            </>
          );
          return (
            <Row key={item} title={label} actions={actions}>
              {theirs}
              <p class="meta">The edit by {by} is in force.</p>
            </Row>
          );
        })}
      </ul>
    </Card>
  );
}
