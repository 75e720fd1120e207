import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { callEnded } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { instant } from '#libs/contracts/fields.ts';
import { GiveUp, Moot } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { whoseReport } from '#libs/service/people.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { beganAt } from '#libs/vapi/began-at.ts';
import { removeAudio } from './deletion.ts';
import { type Download, openDownload } from './download.ts';
import { type Audio, assignStore, findRecordings, markArchived, markPending, markUnfetched } from './sql/recordings.ts';
import type { Store } from './stores/store.ts';
import type { Stores } from './stores/stores.ts';

export const MAX_BYTES = 200 * 2 ** 20;

const source = z.object({ call_id: z.string(), url: z.string().optional(), expires_at: instant.optional() });

/** A job, so that a slow download holds up no other report and no other site, and a call is fetched only once. */
export const archiveJob = defineJob('archive', source, {
  task: "Fetching a call's recording",
  timeoutMs: 10 * MINUTE_MS,
});

export async function queueRecording(context: Context, fact: FactOf<typeof callEnded>): Promise<void> {
  const { call, recording } = fact.data;
  if (!recording || (await whoseReport(context, fact)).erased) return;
  await context.transaction(async (transaction) => {
    if (await markPending(transaction.sql, context.site.id, call.id, beganAt(fact))) {
      transaction.schedule(archiveJob, call.id, { call_id: call.id, ...recording });
    }
  });
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new GiveUp('The recording is over 200 MB, so it was not archived.');
}

async function copy(context: Context, { url, response }: Download, store: Store, folder: string): Promise<Audio> {
  const { 'content-type': sentType = '', 'content-length': length, 'transfer-encoding': encoding } = response.headers;
  if (/^text\/|json|xml/i.test(sentType)) throw new Error('The link to a recording gave a page, not audio.');
  if (!length && !encoding) throw new Error('The recording came with no length, so it may be cut off.');
  checkSize(Number(length ?? 0));

  const hash = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncGenerator<Buffer> {
    // Reading throws if the connection ends before the body does.
    for await (const chunk of response as AsyncIterable<Buffer>) {
      size += chunk.length;
      checkSize(size);
      hash.update(chunk);
      yield chunk;
    }
    if (size === 0) throw new Error('The recording is empty.');
  }

  const isMp3 = /mpeg|mp3/i.test(sentType) || url.pathname.endsWith('.mp3');
  const [path, content_type] = isMp3 ? [`${folder}/audio.mp3`, 'audio/mpeg'] : [`${folder}/audio.wav`, 'audio/wav'];
  await store.put(path, content_type, measured(), context.signal);
  return { path, content_type, size, sha256: hash.digest('hex'), archived_at: context.now };
}

export async function archive(stores: Stores, context: Context, job: z.output<typeof source>): Promise<void> {
  const { sql, site, now } = context;
  const { call_id, url, expires_at } = job;
  if (await assignStore(sql, site.id, call_id, stores.current)) {
    const store = await stores.open(stores.current);
    const download = await openDownload(context, call_id, expires_at && expires_at <= now ? undefined : url);
    if (!download) {
      await markUnfetched(sql, site.id, call_id, 'missing');
      throw new Moot('Vapi no longer has this recording, so it cannot be fetched.');
    }
    const audio = await copy(context, download, store, `${site.id}/${call_id}`).finally(() =>
      download.response.destroy(),
    );
    await markArchived(sql, site.id, call_id, audio);
  }
  // The call may have been declined or erased while its audio was on the way.
  const deleted = (await findRecordings(sql, site.id, [call_id])).filter(({ state }) => state !== 'archived');
  await removeAudio(stores, context, deleted);
}

export function abandonRecording({ sql, site }: Context, { call_id }: { call_id: string }): Promise<void> {
  return markUnfetched(sql, site.id, call_id, 'abandoned');
}
