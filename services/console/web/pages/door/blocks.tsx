import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { filled } from '../../lib/api.ts';
import { useList } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action, Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, Opener } from '../../ui/dialog.tsx';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Card, Row } from '../../ui/page.tsx';

function BlockDialog({ onClose }: Closable): VNode {
  const { send } = useSite();
  return (
    <FormDialog
      title="Block a name"
      submit="Block"
      done="Blocked."
      onClose={onClose}
      onSubmit={(values) => send('POST door-blocks', filled(values))}
    >
      <Field label="Full name" hint="one person">
        <input name="name" required maxLength={100} autocomplete="off" />
      </Field>
      <Field label="Note" hint="optional">
        <input name="note" maxLength={500} />
      </Field>
    </FormDialog>
  );
}

export function Blocks(): VNode {
  const { send, isOwner } = useSite();
  const blocks = useList('GET door-blocks');
  const add = (
    <Opener label="Block a name" icon={Plus}>
      {(close) => <BlockDialog onClose={close} />}
    </Opener>
  );
  return (
    <Card title="Block list" actions={isOwner && add}>
      <Rows
        of={blocks}
        empty={<Empty title="Nobody is blocked">A blocked name is refused, whatever pass it holds.</Empty>}
      >
        {({ id, name, note }) => (
          <Row
            key={id}
            title={name}
            detail={note}
            actions={
              isOwner && (
                <Action
                  label="Unblock"
                  about={name}
                  look="quiet"
                  done="Unblocked."
                  undo={() => send('POST door-blocks', { name, note: note ?? undefined })}
                  run={() => send('DELETE door-blocks/:id', { id })}
                />
              )
            }
          />
        )}
      </Rows>
    </Card>
  );
}
