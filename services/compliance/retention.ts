import type { Site } from '#libs/config/site.ts';
import type { RetentionRun } from '#libs/contracts/compliance.ts';
import { expireTranscripts } from '#libs/contracts/crm.ts';
import { expireDoorLog } from '#libs/contracts/door.ts';
import { expireAudio } from '#libs/contracts/recording.ts';
import type { Context } from '#libs/service/context.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';

const EXPIRIES = [
  ['audio', expireAudio],
  ['transcripts', expireTranscripts],
  ['door_log', expireDoorLog],
] as const;

export function deletesWithAge({ retention }: Site): boolean {
  return !retention.dry_run && EXPIRIES.some(([what]) => retention[what]);
}

export async function applyRetention(context: Context, request: { dry_run: boolean }): Promise<RetentionRun> {
  const { retention } = context.site;
  const dry_run = request.dry_run || retention.dry_run;
  const items = EXPIRIES.filter(([what]) => retention[what]).map(async ([what, expire]) => {
    const before = new Date(Math.max(0, context.now.getTime() - (retention[what] as number) * MINUTE_MS));
    return { what, before, ...(await context.ask(expire, { before, dry_run })) };
  });
  return { dry_run, items: await Promise.all(items) };
}
