import type { Bus } from '#libs/bus/connection.ts';
import type { Sites } from '#libs/config/sites.ts';
import type { Logger } from '#libs/logging/log.ts';
import { HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';

/** How eagerly background work is looked for and tried again. */
export interface Pace {
  tickMs: number;
  /** The wait after each failed attempt. Work that has used them all is parked. */
  retryDelaysMs: number[];
  /** Pollers run at least this often, whatever period they ask for. */
  longestPollMs: number;
}

export const DEFAULT_PACE: Pace = {
  tickMs: 1000,
  // From one second, doubling up to a quarter of an hour: about 17 hours in all, which rides out a night's outage.
  retryDelaysMs: Array.from({ length: 78 }, (_, attempt) => Math.min(1000 * 2 ** attempt, 15 * MINUTE_MS)),
  longestPollMs: HOUR_MS,
};

/** What all the services in one process share. */
export interface Runtime {
  bus: Bus;
  sites: Sites;
  log: Logger;
  /** The time for business rules. Deadlines and leases use the real clock. */
  now: () => Date;
  pace: Pace;
  env: NodeJS.ProcessEnv;
  dataDir: string;
  /** Where people and vendors reach the gateway, with no trailing slash. */
  publicUrl: string;
}
