import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '#libs/contracts/failure.ts';
import { claimKey, findKeyed, releaseKey, storeReply } from '#libs/db/keyed-requests.ts';
import type { Context } from './context.ts';

const LOOK_AGAIN_MS = 25;
// The outcome is written down even when the work has used up its own time.
const WRITING_DOWN_MS = 2000;

function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url');
}

async function runFirst(context: Context, key: string, work: () => Promise<unknown>): Promise<unknown> {
  const site = context.site.id;
  const reply = await work().catch(async (error: unknown) => {
    const mayBeDone = error instanceof Failure && error.code === 'unknown';
    if (!mayBeDone) await releaseKey(context.within(WRITING_DOWN_MS).sql, site, key).catch(() => {});
    throw error;
  });
  // The work is done, so its sender is told so whether or not a repeat can be.
  await storeReply(context.within(WRITING_DOWN_MS).sql, site, key, reply ?? {}).catch(() => {});
  return reply;
}

/** Honours an `Idempotency-Key`: a repeat waits for the first request, and gets its reply. A refusal frees the key. */
export async function oncePerKey(
  context: Context,
  request: { verb: string; key: string; data: unknown },
  work: () => Promise<unknown>,
): Promise<unknown> {
  const { sql, site, actor, deadline } = context;
  const key = digest([actor, request.verb, request.key]);
  const fingerprint = digest(request.data);
  while (!(await claimKey(sql, site.id, key, fingerprint, new Date(deadline + WRITING_DOWN_MS)))) {
    const first = await findKeyed(sql, site.id, key);
    if (!first) continue;
    if (first.fingerprint !== fingerprint) {
      throw new Failure('conflict', 'This Idempotency-Key was used for a different request. Send a new key.');
    }
    if (first.reply) return first.reply;
    if (first.running_until.getTime() < Date.now()) {
      throw new Failure('conflict', 'This was sent before, and may have been done. Check before you send it again.');
    }
    await sleep(LOOK_AGAIN_MS);
  }
  return runFirst(context, key, work);
}
