import { LRUCache } from 'lru-cache';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import type { Context } from '#libs/service/context.ts';
import { listFiles, readFile } from './files.ts';
import { Library } from './search/library.ts';
import { type Passage, passagesOf } from './search/passages.ts';
import { sitePassages } from './search/site-passages.ts';
import { answersVersion, listAnswers } from './sql/questions.ts';

interface FromFiles {
  /** Changes when a file does. */
  stamp: string;
  passages: Passage[];
}

interface Shelved {
  site: Site;
  files: FromFiles;
  version: number;
  library: Library;
}

/** Each site's library, rebuilt when its files or the owner's answers change. */
export class Shelf {
  readonly #sites = new LRUCache<string, Shelved>({
    // About 50 MB in all, by sites or by passages. An ordinary site's is built again in 3 ms.
    max: 120,
    maxSize: 7000,
    sizeCalculation: ({ files }) => Math.min(files.passages.length + 5, 7000),
  });

  async libraryOf(context: Context): Promise<Library> {
    const { site, sql } = context;
    const version = await answersVersion(sql, site.id);
    const last = this.#sites.get(site.id);
    const files = this.#fromFiles(context, last?.files);
    if (last?.site === site && last.files === files && last.version === version) return last.library;

    const answers = version > 0 ? await listAnswers(sql, site.id) : [];
    const library = new Library([...sitePassages(site), ...files.passages], answers);
    this.#sites.set(site.id, { site, files, version, library });
    return library;
  }

  /** A file that has gone, or was saved badly, does not take the answers away from callers. */
  #fromFiles(context: Context, last: FromFiles | undefined): FromFiles {
    try {
      const files = listFiles(context.site);
      const stamp = JSON.stringify(files);
      return stamp === last?.stamp ? last : { stamp, passages: files.flatMap((file) => passagesOf(readFile(file))) };
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      if (error.message === last?.stamp) return last;
      context.alert('knowledge', error.message);
      return { stamp: error.message, passages: last?.passages ?? [] };
    }
  }
}
