import { z } from 'zod';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { duration } from '../fields.ts';

// Someone who writes 6m for six months must not lose everything older than six minutes.
const period = duration
  .refine(
    (minutes) => !(minutes < DAY_MINUTES),
    'Keep it for a day or more, such as 30d, 6mo or 2y. "m" means minutes.',
  )
  .optional();

/** At the top of the site file. */
export const retentionKeys = {
  retention: z
    .strictObject({
      audio: period.describe('Delete recordings older than this, such as 90d. Left out, they are kept.'),
      transcripts: period.describe('Delete transcripts older than this. Left out, they are kept.'),
      door_log: period.describe('Delete door visits older than this. Left out, they are kept.'),
      dry_run: z.boolean().default(false).describe('Delete nothing yet; "foyer retention" shows what would go.'),
    })
    .prefault({}),
};
