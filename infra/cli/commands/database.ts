import type { Command } from 'commander';
import { dataCommand, type JsonOptions, sitesOption } from '../options.ts';
import { print } from '../print.ts';
import { addressOf, requireSiteDir } from '../running.ts';

async function grant(site: string, options: JsonOptions & { sites?: string }): Promise<void> {
  requireSiteDir(options, site);
  const { grantReader } = await import('../../readers/reader-role.ts');
  const url = await grantReader(addressOf(options, 'DATABASE_URL'), site);
  print(options, { url }, url);
}

async function revoke(site: string, options: JsonOptions): Promise<void> {
  const { revokeReader } = await import('../../readers/reader-role.ts');
  await revokeReader(addressOf(options, 'DATABASE_URL'), site);
  print(options, { revoked: site }, `${site} has no read-only role now.`);
}

export function databaseCommands(program: Command): void {
  const database = program.command('database').description("let a BI tool read one site's data");
  dataCommand(database, 'grant <site>', "print the URL of a site's read-only role, with a new password")
    .addOption(sitesOption("the running Foyer's"))
    .action(grant);
  dataCommand(database, 'revoke <site>', "remove a site's read-only role").action(revoke);
}
