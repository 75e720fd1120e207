import type { z } from 'zod';
import { editablePart } from '#libs/config/base.ts';
import { CHANNELS, SECTION_OF } from '#libs/config/channels.ts';
import { differenceOf } from '#libs/config/differences.ts';
import { conflictsOf } from '#libs/config/edits.ts';
import { withSettings } from '#libs/config/settings.ts';
import type { getDetails } from '#libs/contracts/settings.ts';
import { LANGUAGES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { loadState, versionOf } from './state.ts';

export async function details(context: Context): Promise<z.input<typeof getDetails.reply>> {
  const { site, row, inFile, settings } = await loadState(context);
  const conflicts = conflictsOf(inFile, row.edits).map(({ item, value, by, at }) => ({
    ...differenceOf(item, value, inFile.get(item)),
    by,
    at,
  }));
  const understood = editablePart(withSettings(site, settings));
  const offers = { languages: [...LANGUAGES], channels: CHANNELS.filter((channel) => site[SECTION_OF[channel]]) };
  return { version: versionOf(settings), settings, understood, conflicts, offers };
}
