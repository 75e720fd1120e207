import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { Secret } from '#libs/config/secret.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { readText } from '#libs/config/text-files.ts';
import { calendarsOf } from './calendars.ts';

const keyFile = z.object({ client_email: z.string(), private_key: z.string() });

function refuse(site: Site, key: string, message: string): never {
  throw new SetupError(`${join(site.dir, 'site.yaml')}: ${key}: ${message}`);
}

/** No message quotes the value, which may be a damaged key. */
export function readServiceAccount(site: Site, given: Secret): z.output<typeof keyFile> {
  const value = given.reveal().trim();
  const file = value.startsWith('{') ? undefined : resolve(site.dir, value);
  if (file && !existsSync(file))
    refuse(site, 'google.service_account', 'There is no such file. Name the key file, or give its JSON.');
  try {
    return keyFile.parse(JSON.parse(file ? readText(file) : value));
  } catch {
    return refuse(
      site,
      'google.service_account',
      "This is not a service account's key. Download one as JSON from Google Cloud.",
    );
  }
}

/** Throws what is wrong with a site's Google settings, without asking Google. */
export function checkSettings(site: Site): void {
  const calendars = calendarsOf(site);
  if (!site.google) {
    if (calendars.size > 0)
      refuse(site, 'google', 'A crew has a `calendar`. Add this section, with `service_account` or `oauth`.');
    return;
  }
  if (site.reception && calendars.size === 0)
    refuse(site, 'google.calendar', 'Name a calendar here, or one for each crew.');
  if (!site.google.service_account) return;
  readServiceAccount(site, site.google.service_account);
  if (calendars.has('primary')) {
    refuse(
      site,
      'google.calendar',
      '"primary" is the service account\'s own calendar, which nobody sees. Use your calendar\'s id.',
    );
  }
}
