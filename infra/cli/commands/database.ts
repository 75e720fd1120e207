import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Manifest } from '../../backup/format.ts';
import { DataFolder } from '../../data-folder.ts';
import { type DataOptions, dataCommand, group, type JsonOptions, sitesOption } from '../options.ts';
import { print } from '../print.ts';

function adminUrl({ data }: DataOptions): string {
  const url = process.env.DATABASE_URL || new DataFolder(data).running?.database_url;
  if (!url) throw new SetupError(`No Foyer is running on ${data}. Start it with "foyer up", or set DATABASE_URL.`);
  return url;
}

function contentsOf({ taken_at, messages, recordings }: Manifest): string {
  return `The database as of ${taken_at}, secrets, waiting messages (${messages}) and local recordings (${recordings}).`;
}

async function grant(site: string, options: JsonOptions & { sites: string }): Promise<void> {
  const sites = new DataFolder(options.data).running?.sites_dir ?? options.sites;
  if (!existsSync(join(sites, site, 'site.yaml'))) throw new SetupError(`There is no site named ${site} in ${sites}.`);
  const url = await (await import('../../readers/reader-role.ts')).grantReader(adminUrl(options), site);
  print(options, { url }, url);
}

export function databaseCommands(program: Command): void {
  const database = group(program, 'database', 'let an owner attach a BI tool');
  dataCommand(database, 'grant <site>', 'print the URL of a read-only role for one site; again, to change its password')
    .addOption(sitesOption())
    .action(grant);
  dataCommand(database, 'revoke <site>', "remove a site's read-only role").action(
    async (site: string, options: JsonOptions) => {
      await (await import('../../readers/reader-role.ts')).revokeReader(adminUrl(options), site);
      print(options, { revoked: site }, `${site} has no read-only role now.`);
    },
  );

  dataCommand(
    program,
    'backup <folder>',
    'save the embedded installation to a new folder; Foyer may keep running',
  ).action(async (folder: string, options: JsonOptions) => {
    const manifest = await (await import('../../backup/backup.ts')).backUp(new DataFolder(options.data), folder);
    print(options, manifest, `Saved to ${folder}.\n${contentsOf(manifest)}`);
  });
  dataCommand(program, 'restore <folder>', 'fill an empty data folder from a backup').action(
    async (folder: string, options: JsonOptions) => {
      const manifest = await (await import('../../backup/restore.ts')).restore(new DataFolder(options.data), folder);
      const next = 'Start it with "foyer up", and repeat any erasure that was made after that time.';
      print(options, manifest, `Restored to ${options.data}.\n${contentsOf(manifest)}\n${next}`);
    },
  );
}
