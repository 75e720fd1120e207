import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { Failure } from '#libs/contracts/failure.ts';
import { MAX_IMPORT_BYTES } from '#libs/contracts/import.ts';
import { packagePath } from '#libs/files/package-files.ts';

export interface WorkbookJob {
  file: Uint8Array<ArrayBuffer>;
  sheet: string | undefined;
  /** Once it is unpacked. */
  mostBytes: number;
}

interface Sheet {
  /** The names of those that are not empty. */
  sheets: string[];
  sheet: string | undefined;
  csv: Uint8Array;
}

export type WorkbookAnswer = Sheet | 'too_large';

const WORKER = packagePath('dist/workbook-worker.js');
const MOST_HEAP_MB = 1024;
// Nearly all that the library makes is kept to the end, so the usual 48 MB would only hold it a second time.
const YOUNG_HEAP_MB = 6;
const MOST_MS = 120_000;
const oneAtATime = pLimit(1);

async function askWorker(workerData: WorkbookJob): Promise<WorkbookAnswer> {
  const worker = new Worker(WORKER, {
    workerData,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  try {
    return (await once(worker, 'message', { signal: AbortSignal.timeout(MOST_MS) }))[0];
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ERR_WORKER_OUT_OF_MEMORY' || code === 'ABORT_ERR') return 'too_large';
    throw new Failure('invalid', 'This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.', {
      cause,
    });
  } finally {
    await worker.terminate();
  }
}

/** One sheet of an .xlsx file as CSV, row for row. Without a name, it is the first that is not empty. */
export async function readSheet(file: Uint8Array<ArrayBuffer>, sheet: string | undefined): Promise<Sheet> {
  const answer = await oneAtATime(askWorker, { file, sheet, mostBytes: MAX_IMPORT_BYTES });
  if (answer === 'too_large') {
    throw new Failure(
      'too_large',
      'The workbook is over 200 MB once unpacked, or has too many cells. Save the sheet as CSV.',
    );
  }
  if (sheet && !answer.sheet) {
    const message = `No sheet named "${sheet}" has any rows. Choose from: ${answer.sheets.join(', ')}.`;
    throw new Failure('invalid', message, { details: { ask: 'sheet', sheets: answer.sheets } });
  }
  return answer;
}
