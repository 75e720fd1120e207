import { Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Field } from '../../../ui/controls.tsx';
import { spansOf } from '../words.ts';
import { useSetting } from './draft.ts';
import { type FieldProps, Group } from './fields.tsx';

type Span = [first: string, last: string];

function writeSpans(spans: Span[]): string[] | Error {
  const given = spans.filter(([first, last]) => first || last);
  if (given.some(([first, last]) => !first || (last && last < first))) {
    return new Error('Give each a first day, and no last day before it.');
  }
  return given.map(([first, last]) => (last > first ? `${first}..${last}` : first));
}

export function ClosedField(field: FieldProps): VNode {
  const { initial = [], set } = useSetting<string[]>(field.name);
  // A single day shows no last day, or moving it earlier would close all the days between.
  const given = spansOf(initial).map(([first, last]): Span => [first, last === first ? '' : last]);
  const [spans, setSpans] = useState<Span[]>([...given, ['', '']]);
  function change(next: Span[]): void {
    setSpans(next);
    set(writeSpans(next));
  }
  const date = (span: Span, at: number, end: 0 | 1): VNode => (
    <Field label={end ? 'Last day' : 'First day'}>
      <input
        type="date"
        value={span[end]}
        onInput={({ currentTarget }) => change(spans.with(at, span.with(end, currentTarget.value) as Span))}
      />
    </Field>
  );
  return (
    <Group {...field}>
      {spans.map((span, at) => (
        <div key={at} class="span">
          {date(span, at, 0)}
          {date(span, at, 1)}
          <Button
            label="Remove"
            about={span[0]}
            icon={X}
            iconOnly
            look="quiet"
            onClick={() => change(spans.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div class="actions">
        <Button label="Add more days" icon={Plus} onClick={() => setSpans([...spans, ['', '']])} />
      </div>
    </Group>
  );
}
