/**
 * Takes a lock and reads what it guards, in one trip to Postgres. A transaction's statements run in the order sent,
 * so the read waits for the lock, and sees all that its last holder wrote. `locking` must have sent its statements
 * already, as `sql.lock` has: one that first awaits something else would let the read go ahead of it.
 */
export async function readUnderLock<Result>(locking: Promise<unknown>, read: () => Promise<Result>): Promise<Result> {
  return (await Promise.all([locking, read()]))[1];
}
