import { createReadStream, type ReadStream, statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { SiteRoute } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { ImportSummary } from '#libs/contracts/import.ts';
import { connectSite } from './client.ts';
import { type SiteOptions, siteCommand } from './options.ts';
import { print } from './print.ts';

interface ImportRoute {
  description: string;
  route: SiteRoute & `POST ${string}/import`;
  line: Line;
  /** Whether its files hold dates. */
  dated?: boolean;
}

/** `warnings` are about rows that were taken all the same. */
function describe({ warnings = [], ...summary }: ImportSummary & { warnings?: ImportSummary['problems'] }): string {
  const { dry_run, rows, added, updated, unchanged, rejected, problems, ignored_columns, preview } = summary;
  return [
    ...preview.map(({ line, values }) => `Line ${line}: ${Object.values(values).filter(Boolean).join(' | ')}`),
    ...warnings.map(({ line, reason }) => `Line ${line}: ${reason}`),
    ...problems.map(({ line, reason }) => `Line ${line} was not taken: ${reason}`),
    rejected > problems.length && `And ${rejected - problems.length} more.`,
    ignored_columns.length > 0 && `Columns not used: ${ignored_columns.join(', ')}.`,
    `${rows} ${rows === 1 ? 'row' : 'rows'}: ${added} added, ${updated} updated, ${unchanged} unchanged, ${rejected} not taken.`,
    dry_run && 'This was a dry run, so nothing was stored.',
  ]
    .filter(Boolean)
    .join('\n');
}

/** Opens the file. Its progress is one line that is rewritten on a terminal, and a line for each quarter in a log. */
function openWithProgress(file: string): ReadStream {
  const { stderr } = process;
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new SetupError(`There is no file named ${file}.`);
  // Paused, so that listening does not start the flow before the request does.
  const csv = createReadStream(file).pause();
  let shown = 0;
  return csv.on('data', () => {
    const percent = Math.floor((100 * csv.bytesRead) / stats.size);
    if (stderr.isTTY) stderr.write(percent < 100 ? `\rSent ${percent}%` : '\rSent. Waiting for the last rows…\n');
    else if (percent < 100 && percent >= shown + 25) {
      shown = percent;
      stderr.write(`Sent ${percent}%\n`);
    }
  });
}

/** Adds `import <file>` to a group of commands. */
export function importCommand(parent: Command, { description, route, line, dated }: ImportRoute): void {
  const command = siteCommand(parent, 'import <file>', description);
  command.option('--dry-run', 'show what would happen, and store nothing');
  if (dated) command.addOption(new Option('--dates <order>', 'how to read 01/02/2027').choices(['dmy', 'mdy']));
  command.action(async (file: string, options: SiteOptions & { dryRun?: boolean; dates?: string }) => {
    const site = await connectSite(options, line);
    const query = { dry_run: options.dryRun, dates: options.dates };
    const summary = await site.send(route, query, { file: openWithProgress(file) });
    print(options, summary, describe(summary));
  });
}
