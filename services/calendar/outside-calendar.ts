import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { googleBusy } from './google/busy.ts';
import { sendToGoogle } from './google/sync-job.ts';
import type { Busy } from './rules.ts';

/**
 * A calendar that the owner keeps elsewhere. Neither method waits for its vendor, and both do nothing for a site that
 * has none. What the owner does to an appointment there comes back through `Changes`.
 */
export interface OutsideCalendar {
  /**
   * When the owner's own events keep a job's crews, which it knows by name, from it. Each is followed by the job's buffer, as the crew must
   * travel from there too. Time that cannot be vouched for is busy, and if that is all of it, the request fails.
   */
  busy(context: Context, sql: Sql, job: { crews: string[]; buffer: number }, from: Date, until: Date): Promise<Busy[]>;
  /** Has an appointment shown there as it stands, once the transaction has committed. */
  send(context: Context, transaction: Transaction, appointmentId: string): void;
}

export const outsideCalendar: OutsideCalendar = { busy: googleBusy, send: sendToGoogle };
