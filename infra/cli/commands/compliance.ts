import { type Command, Option } from 'commander';
import { connectSite, paging } from '../client.ts';
import { csvCommand, type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { print, printFile, printList } from '../print.ts';

async function listConsents(options: ListOptions & { call?: string }): Promise<void> {
  const site = await connectSite(options);
  printList(options, await site.send('GET consents', { ...paging(options), vapi_call_id: options.call }), [
    ['started', ({ started_at }) => site.clock(started_at)],
    'vapi_call_id',
    'phone',
    'disclosure',
    ['recording_declined', ({ recording_declined_at }) => site.clock(recording_declined_at)],
  ]);
}

async function listTextConsents(options: ListOptions): Promise<void> {
  const site = await connectSite(options);
  const page = await site.send('GET consents/texts', paging(options));
  printList(options, page, [['changed', ({ changed_at }) => site.clock(changed_at)], 'phone', 'text_ok', 'source']);
}

async function exportConsents(options: SiteOptions & { texts?: boolean }): Promise<void> {
  const site = await connectSite(options);
  await printFile(await site.open(options.texts ? 'GET consents/texts.csv' : 'GET consents.csv'));
}

async function runRetention(options: SiteOptions & { dryRun?: boolean }): Promise<void> {
  const site = await connectSite(options);
  const run = await site.send('POST retention', { dry_run: options.dryRun });
  const verb = run.dry_run ? 'would delete' : 'deleted';
  const lines = run.items.map(({ what, count, before }) => `${what}: ${verb} ${count} from before ${before}`);
  print(options, run, lines.join('\n') || 'This site sets no retention period, so nothing is deleted.');
}

export function complianceCommands(program: Command): void {
  const consents = program.command('consents').description('read the consent log');
  listCommand(consents, 'list', 'list what callers were told, newest first')
    .option('--texts', 'list agreements to texts instead')
    .addOption(new Option('--call <id>', 'only this call').conflicts('texts'))
    .action((options) => (options.texts ? listTextConsents(options) : listConsents(options)));
  csvCommand(consents, 'export', 'print the whole log as CSV')
    .option('--texts', 'print agreements to texts instead')
    .action(exportConsents);

  siteCommand(program, 'retention', "apply a site's retention periods now, as Foyer does every hour")
    .option('--dry-run', 'only count what would be deleted')
    .action(runRetention);
}
