import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportSummary } from '#libs/contracts/import.ts';
import { counted, words } from '../../lib/format.ts';
import { useChange } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Field } from '../../ui/controls.tsx';
import { type Closable, Dialog, Form } from '../../ui/dialog.tsx';
import { Problem } from '../../ui/loaded.tsx';
import { Badge } from '../../ui/page.tsx';

function Table({ label, head, rows }: { label: string; head: string[]; rows: (string | number)[][] }): VNode | null {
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
          {rows.map((row) => (
            <tr key={row[0]}>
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

function Summary({ summary }: { summary: ImportSummary }): VNode {
  const { dry_run, added, updated, unchanged, rejected, preview, problems, ignored_columns } = summary;
  const columns = [...new Set(preview.flatMap(({ values }) => Object.keys(values)))];
  return (
    <>
      <p role="status">
        {dry_run ? `Nothing is stored yet. Of ${counted(summary.rows, 'row')}:` : 'The import is done.'}{' '}
        <Badge tone="good">{added} new</Badge> <Badge tone="info">{updated} updated</Badge>{' '}
        <Badge>{unchanged} unchanged</Badge> <Badge tone={rejected ? 'bad' : 'plain'}>{rejected} rejected</Badge>
      </p>
      <Table
        label="The first rows, as they were understood"
        head={['Line', ...columns.map(words)]}
        rows={preview.map(({ line, values }) => [line, ...columns.map((name) => values[name] ?? '')])}
      />
      <Table
        label="Rejected rows"
        head={['Line', 'Why it is rejected']}
        rows={problems.map(({ line, reason }) => [line, reason])}
      />
      {ignored_columns.length > 0 && <p class="muted">Columns left out: {ignored_columns.join(', ')}.</p>}
    </>
  );
}

export function ImportDialog({ onClose }: Closable): VNode {
  const { send } = useSite();
  const [seen, setSeen] = useState<{ file: File; summary: ImportSummary }>();
  const upload = async (file: File, dryRun: boolean): Promise<void> =>
    setSeen({ file, summary: await send('POST customers/import', { dry_run: dryRun }, { file }) });
  const preview = useChange((file: File) => upload(file, true));

  return (
    <Dialog title="Import customers" onClose={onClose}>
      <div class="stack">
        <Field label="CSV file" hint="with headings such as name, phone, email and address">
          <input
            type="file"
            accept=".csv,.tsv,.txt,text/csv"
            disabled={preview.busy}
            onChange={({ currentTarget: { files } }) => {
              setSeen(undefined);
              if (files?.[0]) preview.run(files[0]);
            }}
          />
        </Field>
        {preview.busy && <p role="status">Reading the file…</p>}
        {preview.error && <Problem error={preview.error} />}
        {seen?.summary.dry_run && (
          <Form
            submit={`Import ${counted(seen.summary.rows - seen.summary.rejected, 'row')}`}
            onSubmit={() => upload(seen.file, false)}
          >
            <Summary summary={seen.summary} />
          </Form>
        )}
        {seen?.summary.dry_run === false && <Summary summary={seen.summary} />}
      </div>
    </Dialog>
  );
}
