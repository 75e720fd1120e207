import { createHmac } from 'node:crypto';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import parseRange from 'range-parser';
import { Failure } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import type { RecordingLink } from '#libs/contracts/recording.ts';
import type { RawReply, RawRequest } from '#libs/contracts/requests.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { type Archived, findRecordings, type Recording } from './sql/recordings.ts';
import type { ByteRange } from './stores/store.ts';
import type { Stores } from './stores/stores.ts';

const UNREADABLE = "The recording's file is gone, or its storage cannot be reached.";
const unreadable = defineProblem('recording_unreadable', `A call could not be played. ${UNREADABLE}`);

// A player asks again for each seek, so a link must outlast the listening.
const LINK_SECONDS = 15 * 60;
const STREAM_LIMIT_MS = HOUR_MS;

// What range-parser gives in place of ranges.
const UNSATISFIABLE = -1;
const MALFORMED = -2;

const WHY_NONE: Record<Exclude<Recording['state'], 'archived'>, string> = {
  pending: 'The recording has not been fetched from Vapi yet.',
  missing: 'This call has no recording.',
  abandoned: 'The recording could not be fetched from Vapi, and was given up.',
  declined: 'The caller declined to be recorded, so the recording was deleted.',
  expired: 'The recording was deleted at the end of its retention period.',
  erased: 'The recording was erased.',
};

/** Each recording has its own key, so a link opens no other. */
function sign({ link_key }: Archived, expires: string): string {
  return createHmac('sha256', link_key).update(expires).digest('base64url');
}

export function linkTo({ site, now, publicUrl }: Context, recording: Archived): RecordingLink {
  const { call_id, content_type, size, sha256, archived_at } = recording;
  const expires = Math.floor(now.getTime() / 1000) + LINK_SECONDS;
  const path = `/recordings/${site.id}/${call_id}?expires=${expires}&signature=${sign(recording, String(expires))}`;
  const expires_at = new Date(expires * 1000);
  return { vapi_call_id: call_id, url: publicUrl + path, path, expires_at, content_type, size, sha256, archived_at };
}

/** Reads the first byte, as a player that is given a dead link only stays silent. */
export async function issueLink(stores: Stores, context: Context, id: string): Promise<RecordingLink> {
  const [recording] = await findRecordings(context.sql, context.site.id, [id]);
  if (recording?.state !== 'archived') throw new Failure('not_found', WHY_NONE[recording?.state ?? 'missing']);
  await buffer(read(stores, context, recording, { start: 0, end: 0 })).catch((cause) => {
    throw new Failure('not_found', UNREADABLE, { cause });
  });
  context.resolve(unreadable, id);
  return linkTo(context, recording);
}

async function admit({ sql, site, now }: Context, { url, params }: RawRequest): Promise<Archived> {
  const { expires = '', signature = '' } = Object.fromEntries(new URLSearchParams(url.split('?')[1]));
  const [recording] = await findRecordings(sql, site.id, [storable(params.id ?? '')]);
  const live = Number(expires) * 1000 > now.getTime();
  if (live && recording?.state === 'archived' && sameSecret(signature, sign(recording, expires))) return recording;
  throw new Failure('forbidden', 'This link has lapsed, or is not valid. Ask for a new one.');
}

/** Opens nothing until the gateway asks for the first bytes, so a listener who leaves at once holds no file open. */
async function* read(stores: Stores, context: Context, audio: Archived, range: ByteRange): AsyncGenerator<Buffer> {
  const { signal } = context.within(STREAM_LIMIT_MS);
  const opening = stores.open(audio.store).then((store) => store.read(audio.path, range, signal));
  opening.catch((cause) => context.raise(unreadable, { concerns: audio.call_id, call_id: audio.call_id, cause }));
  yield* await opening;
}

/** S3 audio takes this route too, so the bucket stays private, and pages load audio from their own origin. */
export async function play(stores: Stores, context: Context, request: RawRequest): Promise<RawReply> {
  const recording = await admit(context, request);
  const { call_id, path, size, content_type } = recording;
  const ranges = parseRange(size, request.headers.range ?? '', { combine: true });
  if (ranges === UNSATISFIABLE) return { status: 416, headers: { 'content-range': `bytes */${size}` } };
  // HTTP lets a server ignore a malformed request, or one for several ranges, and send the whole.
  const part = ranges !== MALFORMED && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
  const { start, end } = part ?? { start: 0, end: size - 1 };
  const headers = {
    'content-type': content_type,
    'content-length': String(end - start + 1),
    'content-disposition': `inline; filename="${call_id}${extname(path)}"`,
    'accept-ranges': 'bytes',
    'cache-control': 'private, no-store',
    ...(part && { 'content-range': `bytes ${start}-${end}/${size}` }),
  };
  return {
    status: part ? 206 : 200,
    headers,
    bytes: context.offerBytes(read(stores, context, recording, { start, end })),
  };
}
