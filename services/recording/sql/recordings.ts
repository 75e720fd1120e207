import type { Sql } from '#libs/db/sql.ts';
import type { StoreName } from '../stores/store.ts';

/** Vapi had no audio to give, or the owner gave up on fetching it. */
type UnfetchedState = 'missing' | 'abandoned';
export type DeletedState = 'declined' | 'expired' | 'erased';

export interface Audio {
  path: string;
  content_type: string;
  size: number;
  sha256: string;
  archived_at: Date;
}

export interface Archived extends Audio {
  call_id: string;
  state: 'archived';
  store: StoreName;
  folder: string;
  link_key: string;
}

export type Recording =
  | Archived
  | {
      call_id: string;
      state: 'pending' | UnfetchedState | DeletedState;
      store: StoreName | null;
      folder: string | null;
    };

export function findRecordings(sql: Sql, site: string, callIds: string[]): Promise<Recording[]> {
  return sql.rows`select * from recordings where site = ${site} and call_id = any(${callIds})`;
}

/** False if the call's audio is already archived, or was deleted. */
export async function markPending(sql: Sql, site: string, callId: string, recordedAt: Date): Promise<boolean> {
  const changed = await sql.run`
    insert into recordings (site, call_id, state, recorded_at) values (${site}, ${callId}, 'pending', ${recordedAt})
    on conflict (site, call_id) do update set state = 'pending' where recordings.state in ('pending', 'missing', 'abandoned')`;
  return changed === 1;
}

/** False if the audio is no longer wanted. */
export async function assignStore(sql: Sql, site: string, callId: string, store: StoreName): Promise<boolean> {
  const changed = await sql.run`
    update recordings set store = ${store}, folder = site || '/' || call_id where site = ${site} and call_id = ${callId} and state = 'pending'`;
  return changed === 1;
}

export async function markArchived(sql: Sql, site: string, callId: string, audio: Audio): Promise<void> {
  await sql.run`
    update recordings
    set state = 'archived', path = ${audio.path}, content_type = ${audio.content_type}, size = ${audio.size},
        sha256 = ${audio.sha256}, archived_at = ${audio.archived_at}
    where site = ${site} and call_id = ${callId} and state = 'pending'`;
}

export async function markUnfetched(sql: Sql, site: string, callId: string, state: UnfetchedState): Promise<void> {
  await sql.run`
    update recordings set state = ${state} where site = ${site} and call_id = ${callId} and state = 'pending'`;
}

export async function markDeleted(
  sql: Sql,
  site: string,
  callIds: string[],
  state: DeletedState,
  now: Date,
): Promise<Recording[]> {
  return sql.rows`
    insert into recordings (site, call_id, state, recorded_at)
    select distinct ${site}::text, call_id, ${state}::text, ${now}::timestamptz from unnest(${callIds}::text[]) as call_id
    on conflict (site, call_id) do update
    set state = excluded.state, path = null, content_type = null, size = null, sha256 = null, archived_at = null
    returning *`;
}

export function recordedBefore(sql: Sql, site: string, before: Date, limit: number): Promise<Recording[]> {
  return sql.rows`
    select * from recordings
    where site = ${site} and state in ('pending', 'archived') and recorded_at < ${before}
    order by recorded_at limit ${limit}`;
}

export function countRecordedBefore(sql: Sql, site: string, before: Date): Promise<{ count: number }> {
  return sql.one`
    select count(*) from recordings
    where site = ${site} and state in ('pending', 'archived') and recorded_at < ${before}`;
}
