import { Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../lib/format.ts';
import { Button, Field, Select } from '../../ui/controls.tsx';
import { type Closable, Dialog, Opener } from '../../ui/dialog.tsx';
import { Problem } from '../../ui/loaded.tsx';
import { Columns } from './columns.tsx';
import { Encodings } from './encodings.tsx';
import { Outcome } from './outcome.tsx';
import { type Choice, type Kind, useImport } from './use-import.ts';

const KINDS: Record<Kind, { what: string; headings: string }> = {
  customers: { what: 'customers', headings: 'name, phone, email and address' },
  appointments: { what: 'appointments', headings: 'name, phone, date, time and service' },
  passes: { what: 'visitors', headings: 'name, date and host' },
};
const DATE_ORDERS = { '': 'As the file or the country suggests', dmy: '1 February', mdy: 'January 2' };

/** How dates and statuses are to be read. */
function ScheduleOptions({ choice, change }: { choice: Choice; change: (to: Partial<Choice>) => void }): VNode {
  return (
    <details>
      <summary>Dates and statuses</summary>
      <div class="stack">
        <Field label="01/02/2027 means">
          <Select
            label="01/02/2027 means"
            value={choice.dates ?? ''}
            options={DATE_ORDERS}
            onChange={(dates) => change({ dates })}
          />
        </Field>
        <Field label="Your own statuses that mean yes" hint="with commas between; write blank for an empty one">
          <input
            defaultValue={choice.yes}
            onChange={({ currentTarget }) => change({ yes: currentTarget.value.trim() })}
          />
        </Field>
      </div>
    </details>
  );
}

function ImportDialog({ kind, onClose }: Closable & { kind: Kind }): VNode {
  const { start, isPreview, rowsDone, summary, error, question, save } = useImport(kind);
  const [choice, setChoice] = useState<Choice>();
  const isDone = summary?.dry_run === false;
  const isStoring = !isPreview && rowsDone !== undefined;
  const { sheets = [], sheet, columns, fields } = summary ?? question;

  function preview(next: Choice): void {
    setChoice(next);
    start(next, true);
  }
  const change = (to: Partial<Choice>): void => choice && preview({ ...choice, ...to });

  // A copy, because a browser refuses to send a file that has been saved again since it was chosen.
  async function choose(file: File | undefined): Promise<void> {
    if (file) preview({ file: new Blob([await file.arrayBuffer()]) });
  }

  return (
    <Dialog title={`Import ${KINDS[kind].what}`} onClose={onClose}>
      <div class="stack">
        <Field label="Excel or CSV file" hint={`with headings such as ${KINDS[kind].headings}`}>
          <input
            type="file"
            accept=".xlsx,.csv,.tsv,.txt,text/csv"
            disabled={isStoring}
            // Otherwise choosing the same file again, after putting it right, would be no change.
            onClick={({ currentTarget }) => {
              currentTarget.value = '';
            }}
            onChange={({ currentTarget }) => choose(currentTarget.files?.[0])}
          />
        </Field>
        {error && <Problem error={error} />}
        {choice && !isDone && !isStoring && (
          <>
            {(choice.charset || question.ask === 'charset') && (
              <Encodings file={choice.file} chosen={choice.charset} onChoose={(charset) => change({ charset })} />
            )}
            {sheets.length > 1 && (
              <Field label="Sheet">
                <Select
                  label="Sheet"
                  value={sheet ?? ''}
                  options={Object.fromEntries(sheets.map((name) => [name, name]))}
                  onChange={(name) => change({ sheet: name, columns: undefined })}
                />
              </Field>
            )}
            {columns && fields && (
              <Columns
                columns={columns}
                fields={fields}
                isAsked={question.ask === 'columns' || !!choice.columns}
                onChoose={(heading, field) => change({ columns: { ...choice.columns, [heading]: field } })}
              />
            )}
            {kind !== 'customers' && <ScheduleOptions choice={choice} change={change} />}
          </>
        )}
        {rowsDone !== undefined && (
          <p role="status">
            {isPreview ? 'Reading the file…' : 'Importing…'} {rowsDone > 0 && `${counted(rowsDone, 'row')} so far.`}
          </p>
        )}
        {summary && <Outcome summary={summary} save={save} />}
        {choice && summary?.dry_run && summary.rows > summary.rejected && (
          <footer class="actions">
            <Button
              label={`Import ${counted(summary.rows - summary.rejected, 'row')}`}
              look="primary"
              onClick={() => start(choice, false)}
            />
          </footer>
        )}
      </div>
    </Dialog>
  );
}

export function ImportButton({ kind }: { kind: Kind }): VNode {
  return (
    <Opener label="Import" icon={Upload}>
      {(close) => <ImportDialog kind={kind} onClose={close} />}
    </Opener>
  );
}
