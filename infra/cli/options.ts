import { type Command, Option } from 'commander';

export interface DataOptions {
  data: string;
}

export interface JsonOptions extends DataOptions {
  json?: boolean;
}

export interface SiteOptions extends JsonOptions {
  site?: string;
}

export function dataOption(): Option {
  return new Option('--data <dir>', "the installation's data folder").env('FOYER_DATA').default('data');
}

export function sitesOption(): Option {
  return new Option('--sites <dir>', 'the folder that holds one folder for each site')
    .env('FOYER_SITES')
    .default('sites');
}

/** A group of commands, such as `customers`, to which several files may add. */
export function group(program: Command, name: string, description: string): Command {
  return program.commands.find((command) => command.name() === name) ?? program.command(name).description(description);
}

/** A command that works on a whole installation. */
export function dataCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataOption()).option('--json', 'print JSON');
}

/** A command that works on one site of a running Foyer. */
export function siteCommand(parent: Command, usage: string, description: string): Command {
  const site = new Option('--site <id>', 'the site; not needed when only one fits').env('FOYER_SITE');
  return dataCommand(parent, usage, description).addOption(site);
}
