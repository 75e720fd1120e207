import { LRUCache } from 'lru-cache';
import type { Site } from '#libs/config/site.ts';
import type { Context } from '#libs/service/context.ts';
import { Library } from './search/library.ts';
import { type Passage, passagesOf } from './search/passages.ts';
import { sitePassages } from './search/site-passages.ts';
import { answersVersion, listAnswers } from './sql/questions.ts';

interface Shelved {
  site: Site;
  passages: Passage[];
  version: number;
  library: Library;
}

/** Each site's library, rebuilt when its files or the owner's answers change. */
export class Shelf {
  readonly #sites = new LRUCache<string, Shelved>({
    // About 50 MB in all, by sites or by passages. An ordinary site's is built again in 3 ms.
    max: 120,
    maxSize: 7000,
    sizeCalculation: ({ passages }) => Math.min(passages.length + 5, 7000),
  });

  async libraryOf(context: Context): Promise<Library> {
    const { site, sql } = context;
    const version = await answersVersion(sql, site.id);
    const last = this.#sites.get(site.id);
    if (last?.site === site && last.version === version) return last.library;

    const answers = version > 0 ? await listAnswers(sql, site.id) : [];
    const passages = (site.reception?.documents ?? []).flatMap(({ text }) => passagesOf(text));
    const library = new Library([...sitePassages(site), ...passages], answers);
    this.#sites.set(site.id, { site, passages, version, library });
    return library;
  }
}
