// The workbook library holds a whole file in memory and never yields, so it runs on a thread of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { stringify } from 'csv-stringify/sync';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import type { WorkbookAnswer, WorkbookJob } from './workbook.ts';

// A time alone is kept as a moment on the spreadsheet's day zero.
const FIRST_REAL_YEAR = 1905;

/** A date cell has no zone. The library gives it as if it were in UTC. */
function written(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  const moment = new Date(Math.round(cell.getTime() / 60_000) * 60_000);
  const [day, time] = [moment.toJSON()?.slice(0, 10), moment.toJSON()?.slice(11, 16)];
  if (moment.getUTCFullYear() < FIRST_REAL_YEAR) return time;
  return time === '00:00' ? day : `${day} ${time}`;
}

/** The library unpacks each part with fflate too, into just the size that is counted here. */
function unpackedSize(file: Uint8Array): number {
  let size = 0;
  unzipSync(file, {
    filter: ({ originalSize }) => {
      size += originalSize;
      return false;
    },
  });
  return size;
}

async function answer({ file, sheet: wanted, mostBytes }: WorkbookJob): Promise<WorkbookAnswer> {
  if (unpackedSize(file) > mostBytes) return 'too_large';
  const filled = (await readWorkbook(new Blob([file]), { trim: false })).filter(({ data }) => data.length > 0);
  const chosen = wanted ? filled.find(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase()) : filled[0];
  const rows = chosen?.data.map((cells) => cells.map(written)) ?? [];
  return { sheets: filled.map(({ sheet }) => sheet), sheet: chosen?.sheet, csv: Buffer.from(stringify(rows)) };
}

parentPort?.postMessage(await answer(workerData));
