import { createLogger, type Logger } from '#libs/logging/log.ts';
import { onShutdown } from '../shutdown.ts';
import { type Foyer, type UpOptions, up } from '../up.ts';

export type ServeOptions = Omit<UpOptions, 'env' | 'log'>;

/** Runs Foyer until a signal asks it to drain and stop. */
export async function serve(options: ServeOptions, log: Logger = createLogger()): Promise<Foyer> {
  const starting = up({ ...options, env: process.env, log });
  onShutdown(async (err) => {
    if (err) log.fatal({ err }, 'Stopping after an unexpected error');
    await (await starting).stop();
  });
  const foyer = await starting;
  const hasGateway = options.only?.includes('gateway') ?? true;
  console.log(hasGateway ? `Foyer is at ${foyer.url}` : `Foyer is running ${options.only?.join(', ')}`);
  return foyer;
}
