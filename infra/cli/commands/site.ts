import type { Command } from 'commander';
import { settingsCommands } from './settings.ts';
import { siteDataCommands } from './site-data.ts';

export function siteCommands(program: Command): void {
  const site = program
    .command('site')
    .description("see a site's settings, bring its files up to date, or rename or delete it");
  settingsCommands(site);
  siteDataCommands(site);
}
