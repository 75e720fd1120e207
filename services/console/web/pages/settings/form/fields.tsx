import { type ComponentChildren, cloneElement, type VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { OwnWords } from '#libs/config/fields.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { languageLabel, phoneLabel } from '../../../lib/format.ts';
import { useSite } from '../../../lib/site.ts';
import { Field, Select } from '../../../ui/controls.tsx';
import { clockTime, DAY_MINUTES } from '../words.ts';
import { useForm, useSetting } from './draft.ts';

export interface FieldProps {
  /** Its dotted path within what the form edits. */
  name: string;
  label: string;
  hint?: string;
}

interface Marking {
  /** What is wrong in the field, until it is changed. */
  mistake?: VNode;
  id?: string;
  wrapper: { class: string; 'data-mistaken': boolean; onInput: () => void };
}

function useMarking(name: string): Marking {
  const { fields, mistakes } = useForm();
  const id = useId();
  const [answered, setAnswered] = useState<typeof mistakes>();
  useEffect(() => {
    fields.add(name);
    return () => void fields.delete(name);
  }, [fields, name]);
  const words = answered !== mistakes && mistakes.get(name);
  const wrapper = { class: 'setting', 'data-mistaken': !!words, onInput: () => void (words && setAnswered(mistakes)) };
  if (!words) return { wrapper };
  const mistake = (
    <p id={id} class="mistake">
      {words}
    </p>
  );
  return { mistake, id, wrapper };
}

/** One control, with its label and its mistake. */
function Single({ name, label, hint, children }: FieldProps & { children: VNode }): VNode {
  const { mistake, id, wrapper } = useMarking(name);
  return (
    <div {...wrapper}>
      <Field label={label} hint={hint}>
        {cloneElement(children, { 'aria-invalid': !!id, 'aria-describedby': id })}
      </Field>
      {mistake}
    </div>
  );
}

/** Several controls that make one value. */
export function Group({ name, label, hint, children }: FieldProps & { children: ComponentChildren }): VNode {
  const { mistake, id, wrapper } = useMarking(name);
  return (
    <fieldset {...wrapper} aria-describedby={id}>
      <legend>
        {label} {hint && <small class="muted">{hint}</small>}
      </legend>
      {children}
      {mistake}
    </fieldset>
  );
}

export function Tick(props: { checked: boolean; onChange: (on: boolean) => void; children: ComponentChildren }): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

interface TextProps<Value> extends FieldProps {
  rows?: number;
  type?: 'tel' | 'time' | 'number';
  show?: (value: Value) => string;
  /** Gives the value to write for a text that is not blank. It may throw. */
  read?: (text: string) => unknown;
}

export function TextField<Value = string>({
  rows,
  type,
  show = String,
  read = String,
  ...field
}: TextProps<Value>): VNode {
  const { initial, set } = useSetting<Value>(field.name);
  const defaultValue = initial === undefined ? '' : show(initial);
  function onInput({ currentTarget }: Event): void {
    const { value } = currentTarget as HTMLInputElement;
    try {
      set(value.trim() ? read(value) : null);
    } catch (error) {
      set(error);
    }
  }
  const control = { defaultValue, onInput, dir: 'auto' as const };
  return (
    <Single {...field}>
      {rows ? <textarea {...control} rows={rows} /> : <input {...control} type={type ?? 'text'} />}
    </Single>
  );
}

export function TimeField(field: FieldProps): VNode {
  return <TextField {...field} type="time" show={clockTime} />;
}

/** Gives the function that reads a number as it is dialled in the site's country. */
export function usePhoneReader(): (text: string) => string {
  const { country } = useSite();
  return (text) => {
    const phone = toE164(text, country as 'US');
    if (!phone) throw new Error(`"${text.trim()}" is not a phone number. Write it with its area code.`);
    return phone;
  };
}

export function PhoneField(field: FieldProps): VNode {
  return <TextField {...field} type="tel" show={phoneLabel} read={usePhoneReader()} />;
}

/** Several short texts with commas between them, or longer ones with a line each. */
export function ListField({ of = 'words', ...field }: FieldProps & { of?: 'words' | 'lines' | 'phones' }): VNode {
  const readPhone = usePhoneReader();
  const read = (text: string): string[] => {
    const parts = text.split(of === 'lines' ? '\n' : /[,;]/).flatMap((part) => part.trim() || []);
    return of === 'phones' ? parts.map(readPhone) : parts;
  };
  const show = (values: string[]): string => values.map(phoneLabel).join(of === 'lines' ? '\n' : ', ');
  return <TextField {...field} rows={of === 'lines' ? 3 : undefined} show={show} read={read} />;
}

const UNITS = { m: 1, h: 60, d: DAY_MINUTES };

/** With `optional`, a default is shown as blank, since it may follow other fields. */
export function LengthField({ optional, ...field }: FieldProps & { optional?: boolean }): VNode {
  const { initial, isWritten, set } = useSetting<number>(field.name);
  const blank = optional ? null : new Error('Fill this in.');
  const minutes = optional && !isWritten ? undefined : initial;
  const [length, setLength] = useState(() => {
    const [unit = 'm', size = 1] = Object.entries(UNITS).findLast(([, each]) => minutes && minutes % each === 0) ?? [];
    return { count: minutes === undefined ? '' : String(minutes / size), unit };
  });
  function change(next: typeof length): void {
    setLength(next);
    set(next.count ? next.count + next.unit : blank);
  }
  useEffect(() => {
    if (!optional && initial === undefined) set(blank);
  }, []);
  return (
    <Group {...field}>
      <div class="length">
        <input
          type="number"
          min={0}
          step={length.unit === 'm' ? 1 : 0.25}
          aria-label={field.label}
          value={length.count}
          onInput={({ currentTarget }) => change({ ...length, count: currentTarget.value })}
        />
        <Select
          label={`${field.label}: unit`}
          value={length.unit}
          options={{ m: 'minutes', h: 'hours', d: 'days' }}
          onChange={(unit) => change({ ...length, unit })}
        />
      </div>
    </Group>
  );
}

export function ChoiceField({ options, ...field }: FieldProps & { options: Record<string, string> }): VNode {
  const { initial, set } = useSetting<string>(field.name);
  const [chosen, setChosen] = useState(initial);
  function change(next: string): void {
    setChosen(next);
    set(next);
  }
  return (
    <Single {...field}>
      <select value={chosen} onChange={({ currentTarget }) => change(currentTarget.value)}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Single>
  );
}

export function SwitchField({ name, label }: FieldProps): VNode {
  const { initial, set } = useSetting<boolean>(name);
  const [on, setOn] = useState(!!initial);
  function change(next: boolean): void {
    setOn(next);
    set(next);
  }
  return (
    <Tick checked={on} onChange={change}>
      {label}
    </Tick>
  );
}

/** Some of the options, in the order in which they were ticked. None removes the setting. */
export function TicksField(props: FieldProps & { options: Record<string, string>; start?: string[] }): VNode {
  const { options, start, ...field } = props;
  const { initial, set } = useSetting<string[]>(field.name);
  const [chosen, setChosen] = useState(start ?? initial ?? []);
  function change(next: string[]): void {
    setChosen(next);
    set(next.length > 0 ? next : null);
  }
  return (
    <Group {...field}>
      {Object.entries(options).map(([value, text]) => (
        <Tick
          key={value}
          checked={chosen.includes(value)}
          onChange={(on) => change(on ? [...chosen, value] : chosen.filter((each) => each !== value))}
        >
          {text}
        </Tick>
      ))}
    </Group>
  );
}

/** Words for callers, in each of the site's languages. */
export function WordsField(field: FieldProps): VNode {
  const { languages } = useForm().details.understood;
  const { initial, set } = useSetting<OwnWords>(field.name);
  const [each] = useState<Record<string, string | null>>(
    typeof initial === 'string' ? { [languages[0] as string]: initial } : { ...initial },
  );
  if (languages.length === 1 && typeof initial !== 'object') return <TextField {...field} rows={3} />;
  function change(language: string, text: string): void {
    each[language] = text.trim() || null;
    set(Object.values(each).some(Boolean) ? { ...each } : null);
  }
  return (
    <Group {...field}>
      {languages.map((language) => (
        <Field key={language} label={`In ${languageLabel(language)}`}>
          <textarea
            lang={language}
            defaultValue={each[language] ?? ''}
            onInput={({ currentTarget }) => change(language, currentTarget.value)}
          />
        </Field>
      ))}
    </Group>
  );
}

/** A setting that may be left out, with the fields of its parts. `start` is its value when it is turned on. */
export function Optional(props: FieldProps & { start?: unknown; children: ComponentChildren }): VNode {
  const { name, label, start = {}, children } = props;
  const { draft } = useForm();
  const { initial } = useSetting(name);
  const [on, setOn] = useState(initial !== undefined);
  function change(next: boolean): void {
    setOn(next);
    for (const each of draft.keys()) if (`${each}.`.startsWith(`${name}.`)) draft.delete(each);
    if (next !== (initial !== undefined)) draft.set(name, next ? start : null);
  }
  return (
    <div class="stack">
      <Tick checked={on} onChange={change}>
        {label}
      </Tick>
      {on && children}
    </div>
  );
}

/** Fields that few need. They come into view when one of them has a mistake. */
export function More({ children }: { children: ComponentChildren }): VNode {
  const { mistakes } = useForm();
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (details.current?.querySelector('.mistake')) details.current.open = true;
  }, [mistakes]);
  return (
    <details ref={details}>
      <summary>More options</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
