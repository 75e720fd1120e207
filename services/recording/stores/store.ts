import type { Readable } from 'node:stream';

export type StoreName = 'local' | 's3';

/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where audio is kept. A path is `<site>/<call id>/<file>`. */
export interface Store {
  /** The file appears whole, or not at all. */
  put(path: string, contentType: string, content: AsyncIterable<Uint8Array>, signal: AbortSignal): Promise<void>;
  read(path: string, range: ByteRange, signal: AbortSignal): Promise<Readable>;
  /** Removes all that a call's folder holds, with earlier versions and unfinished writes. */
  removeFolder(folder: string, signal: AbortSignal): Promise<void>;
}
