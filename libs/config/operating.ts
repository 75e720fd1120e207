// How an installation runs, whatever its sites say.

import { HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';

export const MEGABYTE = 2 ** 20;

/** Where Foyer looks and listens, unless an option or a variable says otherwise. */
export const PLACES = { sites: 'sites', data: 'data', host: '127.0.0.1', port: 3000 };

/** How eagerly background work is looked for and tried again. */
export const PACE = {
  tickMs: 1000,
  /**
   * The wait after each failed attempt. Work that has used them all is parked. From one second, doubling up to a
   * quarter of an hour, they make about 17 hours, which rides out a night's outage.
   */
  retryDelaysMs: Array.from({ length: 78 }, (_, attempt) => Math.min(1000 * 2 ** attempt, 15 * MINUTE_MS)),
  /** Pollers run at least this often, whatever period they ask for. */
  longestPollMs: HOUR_MS,
};

/** How much one replica takes on at once. Each site's share leaves room for the others. */
export const AT_ONCE = {
  // Real calls keep a handful of requests in flight. Past these, a queue would only make everyone late.
  requests: 1024,
  requestsOfSite: 128,
  connections: 10,
  connectionsOfSite: 6,
  jobsOfKindAndSite: 8,
  polledSites: 4,
};

/** The most that each stream holds. A stream takes only the room of its unfinished work. */
export const STREAM_MEGABYTES = { events: 256, reports: 1024, toollog: 128, parked: 256 };

export const DISK_MEGABYTES = {
  /** With less free, a problem is raised. */
  low: 250,
  /** With less free, recordings and backups wait, so that calls keep what is left. */
  forCallsOnly: 100,
  /** With less free, Foyer is not ready. */
  full: 40,
  /** Held in a file until the disk is full, to leave room for telling the owner. */
  reserve: 24,
  /** A log is set aside at this size, in place of the one before. */
  log: 10,
};

/** The hour is on this machine's clock. */
export const NIGHTLY_BACKUPS = { hour: 3, kept: 7 };
