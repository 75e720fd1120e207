import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { Consent, RetentionRun, TextConsent } from '#libs/contracts/compliance.ts';
import type { Page } from '#libs/db/page.ts';
import { connectSite } from '../client.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

type ConsentOptions = SiteOptions & { texts?: boolean };

const logPath = ({ texts }: ConsentOptions): string => (texts ? 'consents/texts' : 'consents');

async function listConsents(options: ConsentOptions & { limit: string; call?: string }): Promise<void> {
  const query = { limit: options.limit, vapi_call_id: options.call };
  const page = await (await connectSite(options)).send<Page<Consent & TextConsent>>('GET', logPath(options), { query });
  if (options.texts) printList(options, page, ['changed_at', 'phone', 'text_ok', 'source']);
  else printList(options, page, ['started_at', 'vapi_call_id', 'phone', 'disclosure', 'recording_declined_at']);
}

async function runRetention(options: SiteOptions & { dryRun?: boolean }): Promise<void> {
  const body = { dry_run: options.dryRun };
  const run = await (await connectSite(options)).send<RetentionRun>('POST', 'retention', { body });
  const verb = run.dry_run ? 'would delete' : 'deleted';
  const lines = run.items.map(({ what, count, before }) => `${what}: ${verb} ${count} from before ${before}`);
  print(options, run, lines.join('\n') || 'This site sets no retention period, so nothing is deleted.');
}

export function complianceCommands(program: Command): void {
  const consents = group(program, 'consents', 'read the consent log');
  siteCommand(consents, 'list', 'list what callers were told, newest first')
    .option('--texts', 'list agreements to texts instead')
    .option('--call <id>', 'only this call')
    .option('--limit <n>', 'how many to show', '50')
    .action(listConsents);
  siteCommand(consents, 'export', 'print the whole log as CSV')
    .option('--texts', 'print agreements to texts instead')
    .action(async (options: ConsentOptions) => {
      await pipeline(await (await connectSite(options)).open('GET', `${logPath(options)}.csv`), process.stdout);
    });

  siteCommand(program, 'retention', "apply a site's retention periods now; Foyer also does so every hour")
    .option('--dry-run', 'only count what would be deleted')
    .action(runRetention);
}
