import type { Call } from '#libs/contracts/call.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { readCallState } from './live-call.ts';
import { speakerOf } from './rules/caller.ts';
import { adoptCallLanguage, deleteCallLanguages, findCallLanguage, saveCallLanguage } from './sql/languages.ts';

/** It writes only when the language changes. A customer whom the call meets later takes it then. */
export async function languageOfCall(
  context: Context,
  { call, language }: { call: Call; language?: string },
): Promise<{ language: string | null }> {
  const { sql, site, now } = context;
  const last = await findCallLanguage(sql, site.id, call.id);
  if (last && (language ?? last) === last) return { language: last };
  const speaker = speakerOf(await readCallState(context, call));
  if (!language) return { language: speaker?.language ?? null };
  await saveCallLanguage(sql, site.id, call.id, language, now);
  if (speaker) await adoptCallLanguage(sql, site.id, call.id, speaker.id);
  return { language };
}

export function pruneCallLanguages({ sql, site, now }: Context): Promise<void> {
  return deleteCallLanguages(sql, site.id, new Date(now.getTime() - DAY_MS));
}
