import { z } from 'zod';
import { Failure } from './failure.ts';
import { byId, flag, text } from './fields.ts';
import { type Api, defineApi, rawReply } from './requests.ts';
import type { ServiceName } from './service-names.ts';

export const IMPORT_TIMEOUT_MS = 10 * 60_000;
export const MAX_IMPORT_BYTES = 200 * 2 ** 20;

export function fileTooLarge(): Failure {
  return new Failure('too_large', 'The file is over 200 MB. Split it.');
}

export function storedSoFar(rows: number): string {
  const stored = rows > 0 ? `At least its first ${rows} rows are dealt with` : 'Some of its rows may be stored';
  return `${stored}, and importing the whole file again is safe.`;
}

/** The field of a column that is to be left out. */
export const IGNORE = 'ignore';

function parsed(json: unknown): unknown {
  try {
    return JSON.parse(String(json));
  } catch {
    return json;
  }
}

/** What every import takes. The file is the request's body. */
export const importRequest = z.object({
  upload: z.string(),
  dry_run: flag.default(false).describe('Report what would happen, and store nothing'),
  dates: z.enum(['dmy', 'mdy']).optional().describe('How to read a date such as 01/02/2027'),
  charset: text(40).optional().describe("A text file's encoding, if the content type names none. Default: UTF-8"),
  sheet: text(100).optional().describe("A workbook's sheet. Default: the first that has rows"),
  columns: z
    .preprocess(parsed, z.record(z.string(), z.string(), 'Write columns as JSON, such as {"Seen on":"date"}'))
    .optional()
    .describe('A JSON object that gives headings a field, or `ignore`, in place of the suggested one'),
  yes: z
    .preprocess((list) => String(list).split(','), z.array(text(100)))
    .optional()
    .describe('Your own statuses that mean that a job or a visit goes ahead, with commas between'),
  id: text(100)
    .optional()
    .describe('An id of your choice, under which its progress and its report are kept for an hour'),
});
export type ImportRequest = z.infer<typeof importRequest>;
export type ImportOptions = Omit<ImportRequest, 'upload'>;

const outcome = z.enum(['added', 'updated', 'unchanged']);
export type ImportOutcome = z.infer<typeof outcome>;
export type RowOutcome = ImportOutcome | 'rejected';

/** How a file is read. A refusal whose `ask` is `columns` has these fields too. */
const fileLayout = z.object({
  sheets: z.array(z.string()),
  sheet: z.string().nullable(),
  columns: z.array(
    z.object({
      heading: z.string(),
      field: z.string().nullable(),
      samples: z.array(z.string()),
      needs_choice: z.boolean().describe('It may decide something, so it must be given a field or `ignore`'),
    }),
  ),
  fields: z.array(z.object({ name: z.string(), label: z.string() })).describe('What a column can be read as'),
});
export type FileLayout = z.infer<typeof fileLayout>;

const line = z.number().describe("The row's number in a spreadsheet");
const remarks = z.array(z.object({ line, name: z.string(), reason: z.string() }));

/** What every import answers. `rows` is the sum of the four counts after it. */
export const importSummary = fileLayout.extend({
  dry_run: z.boolean(),
  rows: z.number(),
  added: z.number(),
  updated: z.number(),
  unchanged: z.number(),
  rejected: z.number(),
  noted: z.number().describe('How many rows were taken with a warning'),
  problems: remarks.describe('The first 1,000 rejected rows'),
  warnings: remarks.describe('The first 1,000 rows that were taken with something left out, or worth a look'),
  ignored_columns: z.array(z.string()),
  preview: z
    .array(z.object({ line, outcome, joins: z.string().nullable(), values: z.record(z.string(), z.string()) }))
    .describe('The first 1,000 rows taken, as they were understood, with the customer whom each joins'),
});
export type ImportSummary = z.infer<typeof importSummary>;

const progress = z.object({ rows: z.number().describe('How many have been dealt with') });
export type ImportProgress = z.infer<typeof progress>;

const reportRequest = byId.extend({ rows: z.enum(['all', 'rejected']).default('all') });
export type ReportRequest = z.infer<typeof reportRequest>;

type At<Path> = { method: 'GET'; path: Path };

export function defineImportProgress<Of extends string>(
  service: ServiceName,
  of: Of,
): Api<typeof byId, typeof progress> & At<`${Of}/import/:id`> {
  return defineApi(service, 'import_progress', {
    method: 'GET',
    path: `${of}/import/:id` as const,
    ownersOnly: true,
    summary: 'How far the import that was given this `id` has come.',
    request: byId,
    reply: progress,
  });
}

export function defineImportReport<Of extends string>(
  service: ServiceName,
  of: Of,
): Api<typeof reportRequest, typeof rawReply> & At<`${Of}/import/:id/rows.csv`> {
  return defineApi(service, 'import_report', {
    method: 'GET',
    path: `${of}/import/:id/rows.csv` as const,
    ownersOnly: true,
    summary: "Every row's outcome, or with `rows=rejected` the rows that were not taken, with their reasons.",
    request: reportRequest,
    reply: rawReply,
  });
}

/** A customer as a row describes them. The name is empty if it gives none. */
export const writtenPerson = z.object({
  name: z.string().default(''),
  company: z.string().nullable().default(null),
  phones: z.array(z.string()).default([]),
  mobile: z.string().nullable().default(null),
  extensions: z.record(z.string(), z.string()).default({}),
  email: z.string().nullable().default(null),
  other_emails: z.array(z.string()).default([]),
  addresses: z.array(z.string()).default([]),
});
export type WrittenPerson = z.infer<typeof writtenPerson>;
