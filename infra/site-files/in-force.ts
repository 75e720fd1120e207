import { ApiError } from '#libs/api-client/client.ts';
import { NO_EDITS, type OwnerEdits } from '#libs/contracts/settings.ts';
import { atSite, connect } from '../cli/client.ts';
import type { DataOptions } from '../cli/options.ts';
import { DataFolder } from '../data-folder.ts';
import { LastGood } from './last-good.ts';

/** A site's edits as the running Foyer has them, or else as they were when Foyer last ran on the data folder. */
export async function editsOf(options: DataOptions, site: string): Promise<OwnerEdits> {
  const data = new DataFolder(options.data);
  const kept = (): OwnerEdits => new LastGood(data).read(site)?.edits ?? NO_EDITS;
  if (!process.env.FOYER_URL && !data.running) return kept();
  try {
    return await atSite(connect(options), site).send('GET settings/edits');
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return NO_EDITS;
    console.error(`${site}: The owner's latest edits could not be read, so some may be missing. ${error.message}`);
    return kept();
  }
}
