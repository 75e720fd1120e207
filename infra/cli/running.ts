import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PLACES } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { DataFolder } from '../data-folder.ts';
import type { DataOptions } from './options.ts';

/** An address of the Foyer that runs on the data folder, unless an environment variable names another. */
export function addressOf({ data }: DataOptions, variable: 'FOYER_URL' | 'NATS_URL' | 'DATABASE_URL'): string {
  const field = ({ FOYER_URL: 'url', NATS_URL: 'nats_url', DATABASE_URL: 'database_url' } as const)[variable];
  const address = process.env[variable] || new DataFolder(data).running?.[field];
  if (address) return address;
  throw new SetupError(`No Foyer runs on ${resolve(data)}. Start it with "foyer up", or set ${variable}.`);
}

type SitesOptions = DataOptions & { sites?: string };

/** The folder that `--sites` names, else the running Foyer's. */
export function sitesDirOf({ sites, data }: SitesOptions): string {
  return resolve(sites ?? new DataFolder(data).running?.sites_dir ?? PLACES.sites);
}

export function requireSiteDir(options: SitesOptions, id: string): string {
  const sitesDir = sitesDirOf(options);
  if (existsSync(join(sitesDir, id, 'site.yaml'))) return join(sitesDir, id);
  throw new SetupError(`There is no site named ${id} in ${sitesDir}.`);
}
