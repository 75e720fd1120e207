import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { DataFolder } from '../data-folder.ts';
import type { DataOptions } from './options.ts';

/** The bus that `NATS_URL` names, else that of the Foyer running on the data folder. */
export async function connectToRunningBus({ data }: DataOptions): Promise<Bus> {
  const url = process.env.NATS_URL || new DataFolder(data).running?.nats_url;
  if (!url) throw new SetupError(`No Foyer is running on ${data}. Start it with "foyer up", or set NATS_URL.`);
  return connectBus(url, 'command').catch(({ message }: Error) => {
    throw new SetupError(`NATS cannot be reached (${message}). Start Foyer with "foyer up", or check NATS_URL.`);
  });
}
