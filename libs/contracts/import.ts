import { z } from 'zod';
import { Failure } from './failure.ts';
import { flag } from './fields.ts';

export const IMPORT_TIMEOUT_MS = 10 * 60_000;
export const MAX_IMPORT_BYTES = 200 * 2 ** 20;

export function fileTooLarge(): Failure {
  return new Failure('too_large', 'The file is over 200 MB. Split it.');
}

export function storedSoFar(rows: number): string {
  const stored = rows > 0 ? `At least its first ${rows} rows are dealt with` : 'Some of its rows may be stored';
  return `${stored}, and importing the whole file again is safe.`;
}

/** What every CSV import takes. The file is the request's body. */
export const importRequest = z.object({
  upload: z.string(),
  dry_run: flag.default(false).describe('Report what would happen, and store nothing'),
  dates: z.enum(['dmy', 'mdy']).optional().describe('How to read a date such as 01/02/2027'),
});
export type ImportRequest = z.infer<typeof importRequest>;

const outcome = z.enum(['added', 'updated', 'unchanged']);
export type ImportOutcome = z.infer<typeof outcome>;

/** What every CSV import answers. `rows` is the sum of the four counts after it. */
export const importSummary = z.object({
  dry_run: z.boolean(),
  rows: z.number(),
  added: z.number(),
  updated: z.number(),
  unchanged: z.number(),
  rejected: z.number(),
  problems: z.array(z.object({ line: z.number(), reason: z.string() })).describe('The first 1,000 rejected rows'),
  ignored_columns: z.array(z.string()),
  preview: z
    .array(z.object({ line: z.number(), outcome, values: z.record(z.string(), z.string()) }))
    .describe('In a dry run, the first 10 rows taken, as they were understood'),
});
export type ImportSummary = z.infer<typeof importSummary>;
