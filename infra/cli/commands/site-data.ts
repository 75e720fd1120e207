import { type Command, InvalidArgumentError } from 'commander';
import { NIGHTLY_BACKUPS } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { SITE_ID } from '#libs/config/site-id.ts';
import { DataFolder } from '../../data-folder.ts';
import type { Installation } from '../../site-data/move-site.ts';
import { dataCommand, type JsonOptions, sitesOption } from '../options.ts';
import { print } from '../print.ts';
import { confirm } from '../prompt.ts';
import { sitesDirOf } from '../running.ts';

type Options = JsonOptions & { sites?: string; yes?: boolean };

function siteId(text: string): string {
  if (SITE_ID.test(text)) return text;
  throw new InvalidArgumentError("A site's id has only letters, digits, - and _.");
}

function installationOf(options: Options): Installation {
  return { data: new DataFolder(options.data), sitesDir: sitesDirOf(options) };
}

async function rename(from: string, to: string, options: Options): Promise<void> {
  const rows = await (await import('../../site-data/move-site.ts')).renameSite(installationOf(options), from, to);
  const next = `Its addresses have changed with its id. Run "foyer vapi sync --site ${to}", and update any address that
Slack, Twilio or a calendar was given. A BI tool needs "foyer database grant ${to}".`;
  print(options, { renamed: from, to, rows }, `${from} is now ${to}, with its data (${rows} rows).\n${next}`);
}

async function remove(site: string, options: Options): Promise<void> {
  const what = `all of ${site}'s data for good: customers, appointments, calls, recordings and the consent log`;
  if (!options.yes && !process.stdin.isTTY) throw new SetupError(`This deletes ${what}. Add --yes to go ahead.`);
  if (!options.yes) await confirm(`Delete ${what}?`);
  const rows = await (await import('../../site-data/move-site.ts')).deleteSite(installationOf(options), site);
  const rest = `If it had a folder, that is no longer served, and is yours to remove. Nightly backups hold the data for
${NIGHTLY_BACKUPS.kept} more days. Nothing was deleted at Vapi, Google or Slack.`;
  print(options, { deleted: site, rows }, `${site} is deleted (${rows} rows).\n${rest}`);
}

export function siteDataCommands(site: Command): void {
  dataCommand(site, 'rename', "change a site's id, with its folder and its data; other sites keep serving")
    .argument('<id>', 'the id that its data has', siteId)
    .argument('<new-id>', 'its new id', siteId)
    .addOption(sitesOption("the running Foyer's"))
    .action(rename);
  dataCommand(site, 'delete', 'delete all that Foyer holds for a site')
    .argument('<id>', "the site's id", siteId)
    .addOption(sitesOption("the running Foyer's"))
    .option('-y, --yes', 'do not ask first')
    .action(remove);
}
