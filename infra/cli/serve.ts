import closeWithGrace from 'close-with-grace';
import { createLogger, type Logger } from '#libs/log.ts';
import { type Foyer, type UpOptions, up } from '../up.ts';

export type ServeOptions = Omit<UpOptions, 'env' | 'log'>;

// Long enough for a visitor's wait for approval to end.
const DRAIN_LIMIT_MS = 45_000;
const SIGNALS: closeWithGrace.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs Foyer until a signal asks it to drain and stop. */
export async function serve(options: ServeOptions, log: Logger = createLogger()): Promise<Foyer> {
  const starting = up({ ...options, env: process.env, log });
  const { close } = closeWithGrace({ delay: DRAIN_LIMIT_MS, logger: false, skip: SIGNALS }, async ({ err }) => {
    if (err) log.fatal({ err }, 'Stopping after an unexpected error');
    await (await starting).stop();
  });
  // One Ctrl-C comes twice, from the terminal and through npm, so a second signal must not cut the drain short.
  void new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
  }).then(close);
  const foyer = await starting;
  const hasGateway = options.only?.includes('gateway') ?? true;
  console.log(hasGateway ? `Foyer is at ${foyer.url}` : `Foyer is running ${options.only?.join(', ')}`);
  return foyer;
}
