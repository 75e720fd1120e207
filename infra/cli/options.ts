import { type Command, InvalidArgumentError, Option } from 'commander';
import { PLACES } from '#libs/config/operating.ts';

export interface DataOptions {
  data: string;
}

export interface JsonOptions extends DataOptions {
  json?: boolean;
}

export interface SiteOptions extends JsonOptions {
  site?: string;
}

export interface ListOptions extends SiteOptions {
  limit: number;
  after?: string;
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function dataOption(): Option {
  return new Option('--data <dir>', "the installation's data folder").env('FOYER_DATA').default(PLACES.data);
}

/** A command that finds the folder by itself says in `fallback` where it looks. */
export function sitesOption(fallback?: string): Option {
  const option = new Option('--sites <dir>', `the folder of sites${fallback ? `; by default ${fallback}` : ''}`);
  return option.env('FOYER_SITES').default(fallback ? undefined : PLACES.sites);
}

export function siteOption(description = 'the site; not needed when only one fits'): Option {
  return new Option('--site <id>', description).env('FOYER_SITE');
}

/** A command that works on a whole installation. */
export function dataCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataOption()).option('--json', 'print JSON');
}

/** A command that works on one site of a running Foyer. */
export function siteCommand(parent: Command, usage: string, description: string): Command {
  return dataCommand(parent, usage, description).addOption(siteOption());
}

/** A command that prints one page of a site's list. */
export function listCommand(parent: Command, usage: string, description: string, limit = 100): Command {
  return siteCommand(parent, usage, description)
    .option('--limit <count>', 'list at most this many, up to 1000', wholeNumber(1, 1000), limit)
    .option('--after <next>', 'go on where an earlier page ended');
}

/** A command that prints a site's file, and so has no `--json`. */
export function csvCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataOption()).addOption(siteOption());
}
