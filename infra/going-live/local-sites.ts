import { resolve } from 'node:path';
import { readSite } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { readSites, siteDirs } from '#libs/config/site-folder.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { DataFolder } from '../data-folder.ts';
import { fillLineSecrets } from '../site-files/line-secrets.ts';

export interface LocalOptions {
  data: string;
  sites?: string;
  site?: string;
  url?: string;
}

/** The site files with every secret resolved: the running Foyer's, unless `--sites` names others. */
export function localSites(options: LocalOptions): Site[] {
  const data = new DataFolder(options.data);
  const dir = resolve(options.sites ?? data.running?.sites_dir ?? 'sites');
  const reading = { env: process.env, services: SERVICE_NAMES };
  if (options.site && !siteDirs(dir).includes(resolve(dir, options.site))) {
    throw new SetupError(`There is no site named ${options.site} in ${dir}.`);
  }
  const sites = options.site ? [readSite(resolve(dir, options.site), reading)] : readSites(dir, reading);
  fillLineSecrets(sites, data, { generate: false });
  return sites;
}

export function publicUrl({ url, data }: LocalOptions): string {
  const address = url ?? (process.env.FOYER_PUBLIC_URL || new DataFolder(data).running?.public_url);
  if (!address)
    throw new SetupError(
      'Foyer has no public address. Set FOYER_PUBLIC_URL to that of your tunnel or proxy, or pass --url.',
    );
  if (!/^https:\/\/.|^http:\/\/(127\.0\.0\.1|localhost)\b/.test(address)) {
    throw new SetupError(`Secrets travel to ${address}, so it must begin with https://.`);
  }
  return address.replace(/\/+$/, '');
}
