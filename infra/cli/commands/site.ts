import type { Command } from 'commander';
import { settingsCommands } from './settings.ts';

export function siteCommands(program: Command): void {
  const site = program.command('site').description("see a site's settings, and bring its files up to date");
  settingsCommands(site);
}
