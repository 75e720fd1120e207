import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { type Mapping, valueAt, withValueAt } from '#libs/config/mapping.ts';
import type { Details } from '../details.ts';

/** What was changed in a form, by dotted name, as the site file would write it. Null removes; an error is shown. */
export type Draft = Map<string, unknown>;

interface FormState {
  details: Details;
  /** What the form edits: the settings, or one item of a list. */
  written: Mapping;
  understood: Mapping;
  draft: Draft;
  /** The names of the fields that are on show, and what is wrong in some of them. */
  fields: Set<string>;
  mistakes: Map<string, string>;
}

export const FormContext = createContext<FormState | undefined>(undefined);

export function useForm(): FormState {
  return useContext(FormContext) as FormState;
}

export interface Setting<Value> {
  initial: Value | undefined;
  /** It has a value of its own, and not only a default. */
  isWritten: boolean;
  set(value: unknown): void;
}

export function useSetting<Value>(name: string): Setting<Value> {
  const { written, understood, draft } = useForm();
  const path = name.split('.');
  return {
    initial: valueAt(understood, path) as Value | undefined,
    isWritten: valueAt(written, path) !== undefined,
    set: (value) => void draft.set(name, value),
  };
}

/** Outer names come first, so that what was turned on is there for its parts. */
export function applied(draft: Draft, onto: Mapping): Mapping {
  const entries = [...draft].sort(([a], [b]) => a.length - b.length);
  return entries.reduce((result, [name, value]) => withValueAt(result, name.split('.'), value), onto);
}
