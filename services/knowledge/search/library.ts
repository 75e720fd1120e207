import MiniSearch from 'minisearch';
import type { Passage } from './passages.ts';
import { isSynonymToken, type Term, termsOf } from './terms.ts';

const MOST_PASSAGES = 3;
const SYNONYM_WEIGHT = 0.7;
const COMMON_WEIGHT = 0.4;
// The share of a question's subject that a passage must speak of, counting against it words that the business never uses.
const LEAST_COVERAGE = 0.5;
// A passage that scores far below the best is noise, which the model might read out.
const LEAST_SHARE_OF_BEST = 0.2;

/** One business's passages, ready to be searched. */
export class Library {
  readonly #passages: Passage[];
  readonly #index = new MiniSearch<Passage & { id: number }>({
    fields: ['title', 'text', 'keywords'],
    tokenize: (text) => termsOf(text).flatMap(({ tokens }) => tokens),
    processTerm: (token) => token,
    searchOptions: { tokenize: (token) => [token], boost: { title: 1.5 } },
  });

  constructor(passages: Passage[]) {
    this.#passages = passages;
    this.#index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  }

  /** The best few passages, or none if the question is about something else. */
  search(question: string): Passage[] {
    const terms = [...new Map(termsOf(question).map((term) => [term.tokens.join(), term])).values()];
    const matches = terms.map((term) => ({ ...term, scores: this.#scores(term) }));
    const topical = matches.filter((term) => term.topical);
    const unknown = topical.filter(({ scores }) => scores.size === 0).length;

    const ranked = [...new Set(matches.flatMap(({ scores }) => [...scores.keys()]))]
      .map((id) => ({
        id,
        score: matches.reduce((sum, term) => sum + (term.scores.get(id) ?? 0) * (term.topical ? 1 : COMMON_WEIGHT), 0),
        covered: topical.filter(({ scores }) => scores.has(id)).length,
      }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_PASSAGES);

    if (!ranked.some(({ covered }) => covered >= LEAST_COVERAGE * (covered + unknown))) return [];
    return ranked
      .filter(({ score }) => score >= LEAST_SHARE_OF_BEST * (ranked[0]?.score ?? 0))
      .flatMap(({ id }) => this.#passages[id] ?? [])
      .map(({ title, text }) => ({ title, text }));
  }

  /** Each passage's BM25 score for a term: for the word itself, plus the best of its meanings. */
  #scores({ tokens }: Term): Map<number, number> {
    const scores = new Map<number, number>();
    for (const token of tokens.filter(isSynonymToken)) {
      for (const { id, score } of this.#index.search(token)) {
        scores.set(id, Math.max(scores.get(id) ?? 0, score * SYNONYM_WEIGHT));
      }
    }
    for (const token of tokens.filter((each) => !isSynonymToken(each))) {
      for (const { id, score } of this.#index.search(token)) scores.set(id, (scores.get(id) ?? 0) / 2 + score);
    }
    return scores;
  }
}
