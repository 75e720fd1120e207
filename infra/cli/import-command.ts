import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ApiError } from '#libs/api-client/client.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { FileLayout, ImportSummary } from '#libs/contracts/import.ts';
import { connectSite, type SiteClient } from './client.ts';
import { type SiteOptions, siteCommand } from './options.ts';
import { plain, print, table } from './print.ts';

type Kind = 'customers' | 'appointments' | 'passes';

interface ImportOptions extends SiteOptions {
  dryRun?: boolean;
  dates?: string;
  encoding?: string;
  sheet?: string;
  column?: Record<string, string>;
  yes?: string;
  rejected?: string;
  report?: string;
}

const ROWS_SHOWN = 10;
const PROGRESS_MS = 2000;

function addColumn(choice: string, earlier?: Record<string, string>): Record<string, string> {
  const [, heading, field] = /^(.*)=\s*(\w+)\s*$/s.exec(choice) ?? [];
  if (heading === undefined || !field) throw new InvalidArgumentError('Write it as "Interview Date=date".');
  return { ...earlier, [heading]: field };
}

function describeColumns({ columns, fields }: FileLayout): string {
  const rows = columns.map(({ heading, field, needs_choice, samples }) => [
    heading,
    field ?? (needs_choice ? '?' : 'ignore'),
    samples.join(' | '),
  ]);
  const names = fields.map(({ name }) => name).join(', ');
  return `${table([['COLUMN', 'READ AS', 'FOR EXAMPLE'], ...rows])}\nChange one with --column "<heading>=<field>". The fields are ${names} and ignore.\n`;
}

function describe(summary: ImportSummary): string {
  const { dry_run, rows, added, updated, unchanged, rejected, noted, problems, warnings, ignored_columns, sheets } =
    summary;
  const rowOf = ({ line, name }: { line: number; name: string }): string => plain(`Row ${line}${name && ` (${name})`}`);
  const preview = summary.preview.slice(0, ROWS_SHOWN).map(({ line, outcome, joins, values }) => {
    const shown = Object.values(values).filter(Boolean).join(' | ');
    return plain(`Row ${line}, ${outcome}${joins ? `, joins ${joins}` : ''}: ${shown}`);
  });
  const unlisted = rejected + noted - problems.length - warnings.length;
  return [
    ...(dry_run ? [describeColumns(summary), ...preview] : []),
    ...warnings.map((row) => `${rowOf(row)}: ${row.reason}`),
    ...problems.map((row) => `${rowOf(row)} was not taken: ${row.reason}`),
    unlisted > 0 && `And ${unlisted} more. --report saves them all.`,
    sheets.length > 1 && `This is the sheet ${summary.sheet}, of: ${sheets.join(', ')}. Choose another with --sheet.`,
    ignored_columns.length > 0 && `Columns not used: ${ignored_columns.join(', ')}.`,
    `${rows} ${rows === 1 ? 'row' : 'rows'}: ${added} added, ${updated} updated, ${unchanged} unchanged, ${rejected} not taken.`,
    dry_run && 'This was a dry run, so nothing was stored.',
  ]
    .filter(Boolean)
    .join('\n');
}

/** A refusal that asks something, with the option that answers it. */
function withAdvice(error: unknown): unknown {
  if (!(error instanceof ApiError)) return error;
  const { ask, ...layout } = error.body;
  if (ask === 'charset') return new SetupError(`${error.message} Use --encoding windows-1252.`);
  if (ask === 'columns') return new SetupError(`${describeColumns(layout as FileLayout)}\n${plain(error.message)}`);
  return error;
}

async function upload(
  site: SiteClient,
  kind: Kind,
  file: string,
  id: string,
  options: ImportOptions,
): Promise<ImportSummary> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new SetupError(`There is no file named ${file}.`);
  const { dryRun: dry_run, dates, encoding: charset, sheet, column, yes } = options;
  const fields = { id, dry_run, dates, charset, sheet, yes, columns: JSON.stringify(column) };
  const headers: Record<string, string> = stats.isFile() ? { 'content-length': String(stats.size) } : {};
  const showProgress = (): unknown =>
    site.send(`GET ${kind}/import/:id`, { id }).then(
      ({ rows }) => console.error(`${rows} rows so far`),
      () => {},
    );
  const timer = setInterval(showProgress, PROGRESS_MS);
  try {
    return await site.send(`POST ${kind}/import`, fields, { file: createReadStream(file), headers });
  } catch (error) {
    throw withAdvice(error);
  } finally {
    clearInterval(timer);
  }
}

/** Adds `import <file>` to a group of commands. */
export function importCommand(parent: Command, kind: Kind, description: string): void {
  const command = siteCommand(parent, 'import <file>', `${description} in an .xlsx or CSV file`)
    .option('--dry-run', 'show what would happen, and store nothing')
    .option('--column <heading=field>', 'read a column as a field, or "ignore" it; may be repeated', addColumn)
    .option('--sheet <name>', "a workbook's sheet (default: the first that has rows)")
    .option('--encoding <name>', "a text file's encoding, such as windows-1252 (default: UTF-8)")
    .option('--rejected <file>', 'save the rows that are not taken, with their reasons, as CSV')
    .option('--report <file>', "save every row's outcome as CSV");
  if (kind !== 'customers') {
    command
      .addOption(new Option('--dates <order>', 'how to read 01/02/2027').choices(['dmy', 'mdy']))
      .option('--yes <statuses>', 'your own statuses that mean yes, with commas between');
  }
  command.action(async (file: string, options: ImportOptions) => {
    const site = await connectSite(options, kind === 'passes' ? 'door' : 'reception');
    const id = randomUUID();
    const summary = await upload(site, kind, file, id, options);
    print(options, summary, describe(summary));
    for (const [rows, path] of Object.entries({ rejected: options.rejected, all: options.report })) {
      if (path)
        await pipeline(await site.open(`GET ${kind}/import/:id/rows.csv`, { id, rows }), createWriteStream(path));
    }
  });
}
