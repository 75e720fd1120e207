import type { VNode } from 'preact';
import type { InboxItem } from '#libs/contracts/crm.ts';
import { filled, type Wire } from '../../lib/api.ts';
import { refreshSite } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Field } from '../../ui/controls.tsx';
import { type Closable, FormDialog, type Values } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';

interface Props extends Closable {
  item: Wire<InboxItem>;
  who: string;
}

function MarkDone({ item: { id }, who, onClose }: Props): VNode {
  const site = useSite();
  const undo = (): unknown => site.send('POST inbox/:id/reopen', { id }).then(() => refreshSite(site.id), toast);
  async function close(values: Values): Promise<void> {
    await site.send('POST inbox/:id/done', { id, ...filled(values) });
    toast('Marked done.', undo);
  }
  return (
    <FormDialog title={`Done with ${who}`} submit="Mark done" onClose={onClose} onSubmit={close}>
      <Field label="Note" hint="optional">
        <textarea name="note" maxLength={2000} />
      </Field>
    </FormDialog>
  );
}

function AnswerText({ item: { id, phone, text }, who, onClose }: Props): VNode {
  const { send } = useSite();
  async function answer({ body = '' }: Values): Promise<void> {
    await send('POST texts', { phone: phone ?? '', body });
    // The text has gone, so a failure from here on must not invite a second one.
    await send('POST inbox/:id/done', { id, note: `Answered: ${body}` }).catch(() => {});
  }
  return (
    <FormDialog title={`Text ${who}`} submit="Send" done="Sent." onClose={onClose} onSubmit={answer}>
      <p class="notice" dir="auto">
        {text}
      </p>
      <Field label="Your answer">
        <textarea name="body" required maxLength={1000} />
      </Field>
    </FormDialog>
  );
}

function AcceptRequest({ item: { id, text }, who, onClose }: Props): VNode {
  const { send } = useSite();
  return (
    <FormDialog
      title={`Accept this for ${who}?`}
      submit="Accept"
      done="The change is made."
      onClose={onClose}
      onSubmit={() => send('POST requests/:id/accept', { id })}
    >
      <p class="notice" dir="auto">
        {text}
      </p>
      <p>The caller was known only by their number, which can be forged. If in doubt, ring them back first.</p>
    </FormDialog>
  );
}

const DIALOGS = { close: MarkDone, answer: AnswerText, accept: AcceptRequest };
export type Task = keyof typeof DIALOGS;

export function TaskDialog({ task, ...props }: Props & { task: Task }): VNode {
  const Dialog = DIALOGS[task];
  return <Dialog {...props} />;
}
