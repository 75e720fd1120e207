import { Download } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { counted, words } from '../../lib/format.ts';
import { Action } from '../../ui/controls.tsx';
import { Badge } from '../../ui/page.tsx';
import type { Summary } from './use-import.ts';

const ROWS_SHOWN = 100;
const OUTCOMES = { added: 'New', updated: 'Updated', unchanged: 'Unchanged' };

function Table(props: { label: string; head: string[]; rows: ComponentChildren[][] }): VNode | null {
  const { label, head, rows } = props;
  if (rows.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
    <section class="table card" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, line) => (
            <tr key={line}>
              {row.map((cell, at) => (
                <td key={head[at]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Outcome({
  summary,
  save,
}: {
  summary: Summary;
  save: (rows: 'all' | 'rejected') => Promise<void>;
}): VNode {
  const { dry_run, rows, added, updated, unchanged, rejected, problems, warnings } = summary;
  const shown = summary.preview.slice(0, ROWS_SHOWN);
  const filled = shown.flatMap(({ values }) => Object.keys(values).filter((name) => values[name]));
  const columns = Object.keys(shown[0]?.values ?? {}).filter((name) => filled.includes(name));
  const remarks = (list: Summary['problems']): (string | number)[][] =>
    list.slice(0, ROWS_SHOWN).map(({ line, name, reason }) => [line, name, reason]);
  return (
    <>
      <p role="status">
        {dry_run ? `Nothing is stored yet. Of ${counted(rows, 'row')}:` : 'The import is done.'}{' '}
        <Badge tone="good">{added} new</Badge> <Badge tone="info">{updated} updated</Badge>{' '}
        <Badge>{unchanged} unchanged</Badge> <Badge tone={rejected ? 'bad' : 'plain'}>{rejected} not taken</Badge>
      </p>
      <Table label="Rows that are not taken" head={['Row', 'Name', 'Why it is not taken']} rows={remarks(problems)} />
      <Table label="Rows with a note" head={['Row', 'Name', 'Taken, with a note']} rows={remarks(warnings)} />
      <Table
        label="The rows, as they are understood"
        head={['Row', 'Outcome', ...columns.map(words)]}
        rows={shown.map(({ line, outcome, joins, values }) => [
          line,
          joins ? `${OUTCOMES[outcome]}: ${joins}` : OUTCOMES[outcome],
          ...columns.map((name) => values[name]),
        ])}
      />
      {rows > ROWS_SHOWN && (
        <p class="muted">Each table shows its first {ROWS_SHOWN} rows. The downloads have them all.</p>
      )}
      <div class="actions">
        {rejected > 0 && <Action label="Rows not taken" icon={Download} run={() => save('rejected')} />}
        <Action label="Every row's outcome" icon={Download} run={() => save('all')} />
      </div>
    </>
  );
}
