import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';

export interface Busy {
  crew: string;
  start: Date;
  end: Date;
}

export async function googleBusy(
  _context: Context,
  _sql: Sql,
  _crews: string[],
  _from: Date,
  _until: Date,
): Promise<Busy[]> {
  return [];
}

export function sendToGoogle(_context: Context, _transaction: Transaction, _appointmentId: string): void {}
