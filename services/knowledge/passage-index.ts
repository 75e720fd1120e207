import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { fold } from '#libs/speech/name.ts';
import { headingsOf, type Passage } from './passages/passages.ts';

/** A word's stem, without case or accents. */
export function stemOf(word: string): string {
  return stemmer(fold(word));
}

/** Finds passages by their words, or by a heading. */
export class PassageIndex {
  readonly #passages: Passage[];
  readonly #words = new MiniSearch<Passage & { id: number }>({
    fields: ['title', 'text', 'foundBy'],
    processTerm: stemOf,
    searchOptions: {
      boost: { title: 2, foundBy: 2 },
      prefix: (term) => term.length > 4,
      fuzzy: (term) => (term.length > 5 ? 1 : false),
    },
  });

  private constructor(passages: Passage[]) {
    this.#passages = passages;
  }

  /** It indexes a little at a time, so that calls are served meanwhile. */
  static async of(passages: Passage[]): Promise<PassageIndex> {
    const index = new PassageIndex(passages);
    const numbered = passages.map((passage, id) => ({ ...passage, id }));
    await index.#words.addAllAsync(numbered, { chunkSize: 50 });
    return index;
  }

  /** In the order in which they were written. */
  under(heading: string): Passage[] {
    const sought = fold(heading);
    const isSought = (name: string): boolean => name.length === heading.length && fold(name) === sought;
    return this.#passages.filter((passage) => isSought(passage.title) || headingsOf(passage).some(isSought));
  }

  /** The best first. */
  matching(words: string): Passage[] {
    // MiniSearch multiplies a score by the number of words that matched, which would let "do you" outweigh "hedges".
    const found = this.#words
      .search(words)
      .map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }));
    return found.sort((a, b) => b.score - a.score).flatMap(({ id }) => this.#passages[id] ?? []);
  }
}
