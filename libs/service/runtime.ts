import type { Bus } from '#libs/bus/connection.ts';
import type { PACE } from '#libs/config/operating.ts';
import type { Sites } from '#libs/config/sites.ts';
import type { Logger } from '#libs/logging/log.ts';

export type Pace = typeof PACE;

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
