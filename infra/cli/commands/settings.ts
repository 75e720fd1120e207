import { basename } from 'node:path';
import type { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import { type SiteOptions, siteCommand, sitesOption } from '../options.ts';
import { requireSiteDir, sitesDirOf } from '../running.ts';

type Options = SiteOptions & { sites?: string };

/** The folder of the site that is named, or of the only one. */
async function siteDirOf(id: string | undefined, options: Options): Promise<string> {
  const named = id ?? options.site;
  if (named) return requireSiteDir(options, named);
  const dirs = (await import('#libs/config/site-folder.ts')).siteDirsIn(sitesDirOf(options));
  if (dirs.length === 1) return dirs[0] as string;
  throw new SetupError(`Name a site: ${dirs.map((dir) => basename(dir)).join(', ')}.`);
}

export function settingsCommands(site: Command): void {
  const command = (usage: string, description: string): Command =>
    siteCommand(site, usage, description).addOption(sitesOption("the running Foyer's"));

  command('show [id]', 'print what is in force, and where each value comes from').action(
    async (id: string | undefined, options: Options) =>
      (await import('../../site-files/show.ts')).showSite(await siteDirOf(id, options), options),
  );
  command('pull [id]', "write the owner's edits into the site's files, keeping their comments").action(
    async (id: string | undefined, options: Options) =>
      (await import('../../site-files/pull.ts')).pullSite(await siteDirOf(id, options), options),
  );
}
