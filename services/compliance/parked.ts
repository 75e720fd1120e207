import type { StoredMessage, StoredMessages } from '#libs/bus/stored.ts';
import { PARKED_STREAM } from '#libs/bus/streams.ts';
import type { ParkedItem } from '#libs/contracts/compliance.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { abandonIn, type ParkedWork, replayIn } from '#libs/contracts/parked.ts';
import { SOME_TASK } from '#libs/contracts/problems.ts';
import { type Page, type Paging, seqBefore, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';

/** NATS vouches only for the subject: a service may write any site and service into the body. */
function workIn({ subject, text }: StoredMessage): ParkedWork {
  const [, site, service] = subject.split('.');
  return { ...JSON.parse(text), site, service };
}

/** The payload may hold a transcript or a signed link, so it stays on the stream. */
function present(message: StoredMessage): ParkedItem {
  const { service, worker, task = SOME_TASK, call_id, error, at } = workIn(message);
  return {
    id: String(message.seq),
    service,
    worker,
    task,
    vapi_call_id: call_id ?? null,
    error,
    parked_at: new Date(at),
  };
}

export async function pageOfParked(
  stored: StoredMessages,
  { site }: Context,
  { after, limit }: Paging,
): Promise<Page<ParkedItem>> {
  const items: ParkedItem[] = [];
  const afterSeq = seqBefore(after ?? '0');
  for await (const message of stored.read(PARKED_STREAM, `${PARKED_STREAM}.${site.id}.*`, afterSeq)) {
    items.push(present(message));
    if (items.length > limit) break;
  }
  return toPage(items, limit, ({ id }) => id);
}

async function findParked(stored: StoredMessages, { site }: Context, id: string): Promise<StoredMessage> {
  const message = /^[1-9]\d{0,14}$/.test(id) ? await stored.find(PARKED_STREAM, Number(id)) : undefined;
  if (message?.subject.split('.')[1] !== site.id) throw new Failure('not_found', 'There is no such parked work.');
  return message;
}

export async function replayParked(stored: StoredMessages, context: Context, id: string): Promise<{ note?: string }> {
  const message = await findParked(stored, context, id);
  const work = workIn(message);
  const replayed = await context.ask(replayIn(work.service), work).catch((error: Failure) => {
    throw new Failure(error.code, `It failed again, so it stays parked. ${error.message}`);
  });
  await stored.erase(message);
  return replayed;
}

export async function dropParked(stored: StoredMessages, context: Context, id: string): Promise<void> {
  const message = await findParked(stored, context, id);
  const work = workIn(message);
  // A service that is down must not keep anyone from clearing a full stream.
  await context
    .ask(abandonIn(work.service), work)
    .catch((err) => context.log.warn({ err }, 'Its service was not told'));
  await stored.erase(message);
}
