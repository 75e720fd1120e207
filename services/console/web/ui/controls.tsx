import { type LucideIcon, Search } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { refreshSite, useChange } from '../lib/queries.ts';
import { setQuery } from '../lib/route.ts';
import { useSite } from '../lib/site.ts';
import { toast } from './toast.tsx';

export interface ButtonProps {
  label: string;
  /** Tells a screen reader which of many like buttons this is. */
  about?: string;
  icon?: LucideIcon;
  look?: 'primary' | 'danger' | 'quiet';
  iconOnly?: boolean;
  /** It may be tapped several times in quick succession. */
  repeats?: boolean;
}

export function Button(props: ButtonProps & { onClick: () => void; busy?: boolean }): VNode {
  const { label, about, look, iconOnly, onClick, busy } = props;
  return (
    <button
      type="button"
      class={look}
      data-icon-only={iconOnly}
      data-repeats={props.repeats}
      aria-label={about ? `${label}: ${about}` : label}
      title={iconOnly ? label : undefined}
      aria-disabled={busy}
      onClick={onClick}
    >
      {props.icon && <props.icon />}
      {!iconOnly && label}
    </button>
  );
}

interface ActionProps extends ButtonProps {
  run: () => Promise<unknown>;
  done?: string;
  /** Offered beside `done`. */
  undo?: () => Promise<unknown>;
}

/** A button that makes a change, and says how it went. */
export function Action({ run, done, undo, ...button }: ActionProps): VNode {
  const { id } = useSite();
  const takeBack = undo && (() => undo().then(() => refreshSite(id), toast));
  const change = useChange<void>(run, { onDone: () => done && toast(done, takeBack), onError: toast });
  return <Button {...button} busy={change.busy} onClick={() => change.run()} />;
}

export function Field(props: { label: string; hint?: string; children: VNode }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>
        {props.label} {props.hint && <small>{props.hint}</small>}
      </span>
      {props.children}
    </label>
  );
}

/** A box whose form reads it. `on` is how it starts. */
export function Check(props: { name: string; on?: boolean; required?: boolean; children: ComponentChildren }): VNode {
  return (
    <label class="check">
      <input type="checkbox" name={props.name} defaultChecked={props.on} required={props.required} />
      {props.children}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  /** Labels by value. */
  options: Record<string, string>;
  onChange: (value: string) => void;
}

export function Segments({ label, value, options, onChange }: ChoiceProps): VNode {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label}>
      {Object.entries(options).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} form="" checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function Select({ label, value, options, onChange }: ChoiceProps): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {Object.entries(options).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

const TYPING_PAUSE_MS = 200;

/** Searches once typing pauses: into the address's `q`, unless told where. */
export function SearchBox(props: { label: string; value?: string; onSearch?: (q: string) => void }): VNode {
  const { label, value = '', onSearch = (q) => setQuery({ q }) } = props;
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef<number>();
  useEffect(() => () => clearTimeout(pause.current), []);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  return (
    <div class="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        onInput={({ currentTarget }) => {
          clearTimeout(pause.current);
          pause.current = window.setTimeout(() => onSearch(currentTarget.value.trim()), TYPING_PAUSE_MS);
        }}
      />
    </div>
  );
}

export function CopyField({ label, value }: { label: string; value: string }): VNode {
  // Browsers offer the clipboard only over HTTPS and on localhost.
  const copy = (): unknown => navigator.clipboard.writeText(value).then(() => toast('Copied.'), toast);
  return (
    <div class="copy">
      <input readOnly aria-label={label} value={value} onFocus={({ currentTarget }) => currentTarget.select()} />
      {isSecureContext && <Button label="Copy" onClick={copy} />}
    </div>
  );
}
