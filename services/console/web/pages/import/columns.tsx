import type { VNode } from 'preact';
import { counted } from '../../lib/format.ts';
import { Field, Select } from '../../ui/controls.tsx';
import type { Layout } from './use-import.ts';

interface Props extends Pick<Layout, 'columns' | 'fields'> {
  /** The import cannot go on until something here is chosen. */
  isAsked: boolean;
  onChoose: (heading: string, field: string) => void;
}

/** What each column is read as, with some of its values. Those that need a choice come first. */
export function Columns({ columns, fields, isAsked, onChoose }: Props): VNode {
  const choices = { ...Object.fromEntries(fields.map(({ name, label }) => [name, label])), ignore: 'Leave it out' };
  const filled = columns.filter(({ field, samples, needs_choice }) => field || needs_choice || samples.length > 0);
  const leftOut = filled.filter(({ field }) => !field).length;
  return (
    <details open={isAsked || undefined}>
      <summary>
        {counted(filled.length - leftOut, 'column')} read, {leftOut} left out
      </summary>
      <div class="stack">
        {filled
          .sort((a, b) => Number(b.needs_choice) - Number(a.needs_choice))
          .map(({ heading, field, samples, needs_choice }) => (
            <Field key={heading} label={heading} hint={samples.join(' · ')}>
              <Select
                label={`Read ${heading} as`}
                value={needs_choice ? '' : (field ?? 'ignore')}
                options={needs_choice ? { '': 'Choose…', ...choices } : choices}
                onChange={(chosen) => onChoose(heading, chosen)}
              />
            </Field>
          ))}
      </div>
    </details>
  );
}
