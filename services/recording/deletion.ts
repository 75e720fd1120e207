import pLimit from 'p-limit';
import type { Expiry } from '#libs/contracts/person.ts';
import type { Context } from '#libs/service/context.ts';
import {
  countRecordedBefore,
  type DeletedState,
  markDeleted,
  type Recording,
  recordedBefore,
} from './sql/recordings.ts';
import type { Stores } from './stores/stores.ts';

const EXPIRY_BATCH = 200;
const BATCH_ALLOWANCE_MS = 20_000;

export async function removeAudio(stores: Stores, context: Context, recordings: Recording[]): Promise<void> {
  await pLimit(8).map(recordings, async ({ store, folder }) => {
    if (store && folder) await (await stores.open(store)).removeFolder(folder, context.signal);
  });
}

/** The rows change first, so that a download in progress sees it, and removes what it wrote. */
export async function discard(stores: Stores, context: Context, callIds: string[], why: DeletedState): Promise<void> {
  await removeAudio(stores, context, await markDeleted(context.sql, context.site.id, callIds, why, context.now));
}

/** What does not fit in one request is left for the next. */
export async function expireAudio(
  stores: Stores,
  context: Context,
  { before, dry_run }: Expiry,
): Promise<{ count: number }> {
  const { sql, site, now } = context;
  if (dry_run) return countRecordedBefore(sql, site.id, before);
  let count = 0;
  while (context.deadline - Date.now() > BATCH_ALLOWANCE_MS) {
    const old = await recordedBefore(sql, site.id, before, EXPIRY_BATCH);
    if (old.length === 0) break;
    // Here the audio goes first: nobody asks again for a row that says it has expired.
    await removeAudio(stores, context, old);
    const callIds = old.map(({ call_id }) => call_id);
    count += (await markDeleted(sql, site.id, callIds, 'expired', now)).length;
  }
  return { count };
}
