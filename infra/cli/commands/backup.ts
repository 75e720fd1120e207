import type { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Manifest } from '../../backup/format.ts';
import { DataFolder } from '../../data-folder.ts';
import { dataCommand, type JsonOptions, sitesOption } from '../options.ts';
import { print } from '../print.ts';
import { sitesDirOf } from '../running.ts';

function contentsOf({ taken_at, messages, recordings }: Manifest): string {
  return `The database as of ${taken_at}, secrets, waiting messages (${messages}) and local recordings (${recordings}).`;
}

async function backUp(folder: string, options: JsonOptions & { sites?: string }): Promise<void> {
  // A backup that is interrupted removes its draft, and stops any server that it started.
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  const sitesDir = sitesDirOf(options);
  const manifest = await (await import('../../backup/backup.ts'))
    .backUp(new DataFolder(options.data), folder, { sitesDir, stop: stop.signal })
    .catch((error) => {
      throw stop.signal.aborted ? new SetupError('The backup was interrupted, and nothing of it is left.') : error;
    });
  const { siteDirs } = await import('#libs/config/site-folder.ts');
  const sites =
    siteDirs(sitesDir).length > 0
      ? `Also the sites in ${sitesDir}.`
      : `No sites were saved, as ${sitesDir} has none. Name their folder with --sites.`;
  print(options, manifest, `Saved to ${folder}.\n${contentsOf(manifest)}\n${sites}`);
}

async function restore(folder: string, options: JsonOptions & { erasures?: string; sites: string }): Promise<void> {
  const manifest = await (await import('../../backup/restore.ts')).restore(
    new DataFolder(options.data),
    folder,
    options.erasures,
  );
  const hasSites = await (await import('../../backup/sites.ts')).restoreSites(folder, options.sites);
  const sites = hasSites ? `The sites are in ${options.sites}.` : `${options.sites} was left as it is.`;
  const next = `Start it with "foyer up", which repeats the erasures that were made since (${manifest.erasures}).`;
  print(options, manifest, `Restored to ${options.data}.\n${contentsOf(manifest)}\n${sites}\n${next}`);
}

async function resetSecrets(options: JsonOptions): Promise<void> {
  await (await import('../../lost-secrets.ts')).resetSecrets(new DataFolder(options.data));
  const next = 'The admin token and any line secret that was lost are new, so then run "foyer vapi sync".';
  print(options, { reset: true }, `The database opens again. Start Foyer with "foyer up".\n${next}`);
}

export function backupCommands(program: Command): void {
  dataCommand(program, 'backup <dir>', 'save the embedded installation to a new folder; Foyer may keep running')
    .addOption(sitesOption("the running Foyer's, else sites"))
    .action(backUp);
  dataCommand(program, 'restore <dir>', 'fill an empty data folder from a backup')
    .addOption(sitesOption())
    .option('--erasures <file>', "the old data folder's erasures.jsonl, for a backup that was moved away")
    .action(restore);
  const secrets = program.command('secrets').description("the data folder's generated secrets");
  dataCommand(secrets, 'reset', 'make new secrets in place of a lost secrets.json, keeping all data').action(
    resetSecrets,
  );
}
