import { X } from 'lucide-preact';
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useChange } from '../lib/queries.ts';
import { Button, type ButtonProps } from './controls.tsx';
import { Problem } from './loaded.tsx';
import { Toasts, toast } from './toast.tsx';

const FIELD = 'input:not([type=radio], [type=checkbox]), select, textarea';

/** What must stay within reach while a dialog makes the rest of the page inert. */
export const AlwaysInReach = createContext<ComponentChildren>(null);

export interface Closable {
  onClose: () => void;
}

interface DialogProps extends Closable {
  title: string;
  children: ComponentChildren;
}

/** The browser's own modal, which keeps the focus inside, closes on Escape and gives the focus back. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const id = useId();
  const inReach = useContext(AlwaysInReach);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    if (!element?.querySelector('[autofocus]')) element?.querySelector<HTMLElement>(FIELD)?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}>
      {inReach}
      <header>
        <h2 id={id}>{title}</h2>
        <Button label="Close" icon={X} iconOnly look="quiet" onClick={onClose} />
      </header>
      {children}
      <Toasts />
    </dialog>
  );
}

export type Values = Record<string, string>;

interface FormProps {
  submit: string;
  danger?: boolean;
  /** Throwing keeps the form as it is, and shows why. */
  onSubmit: (values: Values) => Promise<unknown>;
  done?: string;
  onClose?: () => void;
  children: ComponentChildren;
}

export function Form({ submit, danger, onSubmit, done, onClose, children }: FormProps): VNode {
  const change = useChange(onSubmit, {
    onDone: () => {
      if (done) toast(done);
      onClose?.();
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        change.run(Object.fromEntries(new FormData(event.currentTarget)) as Values);
      }}
    >
      {children}
      {change.error && <Problem error={change.error} />}
      <footer class="actions">
        <button type="submit" class={danger ? 'primary danger' : 'primary'} aria-disabled={change.busy}>
          {submit}
        </button>
      </footer>
    </form>
  );
}

export function FormDialog({ title, ...form }: FormProps & DialogProps): VNode {
  return (
    <Dialog title={title} onClose={form.onClose}>
      <Form {...form} />
    </Dialog>
  );
}

/** A button, and the dialog that it opens. */
export function Opener({ children, ...button }: ButtonProps & { children: (close: () => void) => VNode }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && children(() => setOpen(false))}
    </>
  );
}
