import { stringify } from 'csv-stringify/sync';
import { existing } from '#libs/contracts/failure.ts';
import type { ImportProgress, ReportRequest, RowOutcome } from '#libs/contracts/import.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { AS_TEXT, asDownload } from '#libs/csv/write.ts';
import { Scratch } from '#libs/db/scratch.ts';
import type { Context } from '#libs/service/context.ts';

/** What became of one row. */
export interface ReportedRow {
  line: number;
  name: string;
  outcome: RowOutcome;
  joins: string | null;
  /** For a row that was not taken, why. */
  notes: string[];
  /** Only of a row that was not taken. */
  written?: string[];
}

interface Progress extends ImportProgress {
  headings: string[];
}

const PAGE_ROWS = 500;
const PAGE_MS = 30_000;

/** The report of an import that was given an id, by which its sender follows it and downloads every row's outcome. */
export class Report {
  readonly #context: Context;
  readonly #scratch: Scratch;

  constructor(context: Context, id: string) {
    this.#context = context;
    this.#scratch = new Scratch(context.site.id, `report ${id}`);
  }

  clear(): Promise<void> {
    return this.#scratch.discard(this.#context.sql);
  }

  add(rows: ReportedRow[], progress: Progress): Promise<void> {
    const jottings = rows.map((value) => {
      const key = value.outcome === 'rejected' ? ['all', 'rejected'] : ['all'];
      return key.map((key) => ({ key, member: String(value.line).padStart(9, '0'), value }));
    });
    const all = [...jottings.flat(), { key: 'progress', member: 'last', value: progress }];
    return this.#scratch.put<ReportedRow | Progress>(this.#context.sql, all);
  }

  async progress(): Promise<Progress> {
    const [last] = await this.#scratch.get<Progress>(this.#context.sql, ['progress'], 1);
    return existing(last?.value, 'import');
  }

  /** The rejected rows keep their own columns, so that the file can be put right and imported. */
  async download(rows: ReportRequest['rows']): Promise<RawReply> {
    const { headings } = await this.progress();
    const [context, scratch] = [this.#context, this.#scratch];
    const cellsOf = ({ line, name, outcome, joins, notes, written = [] }: ReportedRow): unknown[] =>
      rows === 'rejected' ? [line, notes.join(' '), ...written] : [line, name, outcome, joins, notes.join(' ')];

    async function* file(): AsyncGenerator<string> {
      const header =
        rows === 'rejected' ? ['Row', 'Reason', ...headings] : ['Row', 'Name', 'Outcome', 'Joins', 'Notes'];
      yield stringify([header], { ...AS_TEXT, bom: true });
      for (let after: string | undefined = ''; after !== undefined; ) {
        const page: { member: string; value: ReportedRow }[] = await scratch.get(
          context.within(PAGE_MS).sql,
          [rows],
          PAGE_ROWS,
          after,
        );
        yield stringify(
          page.map(({ value }) => cellsOf(value)),
          AS_TEXT,
        );
        after = page[PAGE_ROWS - 1]?.member;
      }
    }

    return asDownload(context, `${rows}-rows.csv`, file());
  }
}

export function importProgress(context: Context, { id }: { id: string }): Promise<ImportProgress> {
  return new Report(context, id).progress();
}

export function importReport(context: Context, { id, rows }: ReportRequest): Promise<RawReply> {
  return new Report(context, id).download(rows);
}
