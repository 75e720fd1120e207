import pLimit from 'p-limit';
import { withEdits } from '#libs/config/edits.ts';
import { readSite } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { readSites } from '#libs/config/site-folder.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { requireSiteDir, sitesDirOf } from '../cli/running.ts';
import { DataFolder } from '../data-folder.ts';
import { readPublicUrl } from '../public-url.ts';
import { editsOf } from '../site-files/in-force.ts';
import { fillLineSecrets } from '../site-files/line-secrets.ts';

export interface LocalOptions {
  data: string;
  sites?: string;
  site?: string;
  url?: string;
}

/** The sites in force, with every secret resolved. */
export async function localSites(options: LocalOptions): Promise<Site[]> {
  const reading = { env: process.env, services: SERVICE_NAMES };
  const files = options.site
    ? [readSite(requireSiteDir(options, options.site), reading)]
    : readSites(sitesDirOf(options), reading);
  const sites = await pLimit(8).map(files, async (site) => withEdits(site, await editsOf(options, site.id)));
  fillLineSecrets(sites, new DataFolder(options.data), { generate: false });
  return sites;
}

function isLoopback(url: string): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(new URL(url).hostname);
}

/** The address at which a site's Vapi can reach Foyer. */
export function publicUrlFor(site: Site, { url, data }: LocalOptions): string {
  const running = new DataFolder(data).running?.public_url;
  const given = url ?? (process.env.FOYER_PUBLIC_URL || running);
  if (!given) {
    throw new SetupError(
      "Foyer has no public address. Start it with FOYER_PUBLIC_URL set to your tunnel's or proxy's.",
    );
  }
  const address = readPublicUrl(given);
  if (running && running !== address) {
    throw new SetupError(
      `Foyer would still send each call's tools to ${running}. Restart it with FOYER_PUBLIC_URL=${address}`,
    );
  }
  if (isLoopback(address)) {
    // Only a stand-in for Vapi is on this machine.
    if (!isLoopback(site.vapi.api_url)) throw new SetupError(`Vapi cannot reach ${address}. Use a tunnel or a proxy.`);
  } else if (!address.startsWith('https://')) {
    throw new SetupError(`Secrets travel to ${address}, so it must begin with https://.`);
  }
  return address;
}
