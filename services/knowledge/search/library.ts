import MiniSearch from 'minisearch';
import type { Passage } from './passages.ts';
import { isSynonymToken, lookUp, type Term, termsOf, tokensOf } from './terms.ts';

const MOST_PASSAGES = 3;
const LONGEST_TOPIC_LIST = 1500;

// These weights were chosen on eval/knowledge/tuning. A word itself counts for 1.
const SYNONYM = 0.7;
const RELATED = 0.5;
const COMMON_WORD = 0.7;
const GUESS = 0.7;
// Passages are all short, so neither length nor repetition says much.
const BM25 = { k: 0.8, b: 0.4, d: 0.5 };
// How strongly a word that the business never uses points to another subject. A noun counts for 1.
const NOT_A_NOUN = 0.3;
const OF_ANOTHER_TRADE = 1.5;
const EVIDENCE_PER_DOUBT = 0.6;

/** What the passages make of one term of a question. */
interface Match {
  /** For each passage that has it: its BM25 score, and how far it shows that passage to be on the subject. */
  hits: Map<number, { score: number; evidence: number }>;
  doubt: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function distinctTerms(text: string): Map<string, Term> {
  return new Map(termsOf(text).map((term) => [term.tokens.join(), term]));
}

/** One business's passages, ready to be searched. */
export class Library {
  /** The headings, unless they are too many to show. */
  readonly topics: string[];
  readonly #passages: Passage[];
  readonly #index = new MiniSearch<Passage & { id: number }>({
    fields: ['title', 'text', 'keywords'],
    tokenize: (text) => termsOf(text).flatMap(({ tokens }) => tokens),
    processTerm: (token) => token,
    searchOptions: { tokenize: (token) => [token], boost: { title: 1.5 }, bm25: BM25 },
  });

  /** For a word that a caller may use, the business's words that the dictionary leads to it. */
  readonly #kin = new Map<string, string[]>();

  /** An answer's title may be a caller's words, so it is no topic. */
  constructor(written: Passage[], answers: Passage[] = []) {
    const passages = [...answers, ...written];
    const topics = [...new Set(written.flatMap(({ title }) => title.replace(/^.*: /, '') || []))];
    this.topics = topics.join().length <= LONGEST_TOPIC_LIST ? topics : [];
    this.#passages = passages;
    this.#index.addAll(passages.map((passage, id) => ({ ...passage, id })));
    const topical = passages.flatMap(({ title, text }) => termsOf(`${title} ${text}`)).filter((term) => term.topical);
    for (const stem of new Set(topical.map(({ tokens: [first = ''] }) => first))) {
      for (const word of lookUp(stem).related) this.#kin.set(word, [...(this.#kin.get(word) ?? []), stem]);
    }
  }

  /**
   * The best few passages, or none if the question seems to be about something else. `keywords` are guesses at the
   * business's own words, so one that it never uses does not count against the question.
   */
  search(question: string, keywords = ''): Passage[] {
    const asked = distinctTerms(question);
    const said = [...asked.values()].map((term) => this.#match(term, 1));
    const guessed = [...distinctTerms(keywords)].flatMap(([key, term]) =>
      asked.has(key) ? [] : this.#match(term, GUESS),
    );
    const matches = [...said, ...guessed];
    const total = (id: number, measure: 'score' | 'evidence'): number =>
      sum(matches.map(({ hits }) => hits.get(id)?.[measure] ?? 0));

    const best = [...new Set(matches.flatMap(({ hits }) => [...hits.keys()]))]
      .map((id) => ({ id, score: total(id, 'score') }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_PASSAGES);

    // A guess that is the business's own word explains however many of the caller's were strange.
    const explained = guessed.some(({ hits }) => best.some(({ id }) => hits.get(id)?.evidence === GUESS));
    const needed = explained ? 0 : EVIDENCE_PER_DOUBT * sum(said.map(({ doubt }) => doubt));
    if (!best.some(({ id }) => total(id, 'evidence') >= needed)) return [];
    return best.flatMap(({ id }) => this.#passages[id] ?? []).map(({ title, text }) => ({ title, text }));
  }

  #match({ tokens, topical }: Term, trust: number): Match {
    const hits: Match['hits'] = new Map();
    const find = (token: string, weight: number): void => {
      const closeness = trust * weight * (isSynonymToken(token) ? SYNONYM : 1);
      for (const { id, score } of this.#index.search(token)) {
        const hit = hits.get(id) ?? { score: 0, evidence: 0 };
        hit.score = Math.max(hit.score, score * closeness * (topical ? 1 : COMMON_WORD));
        hit.evidence = Math.max(hit.evidence, topical ? closeness : 0);
        hits.set(id, hit);
      }
    };
    for (const token of tokens) find(token, 1);
    const [stem = '', ...synonyms] = tokens;
    if (!topical || isSynonymToken(stem)) return { hits, doubt: 0 };

    const known = hits.size > 0;
    const { related, noun } = lookUp(stem);
    for (const token of [...related.flatMap(tokensOf), ...(this.#kin.get(stem) ?? [])])
      find(token, known ? RELATED / 2 : RELATED);
    const doubt = (noun ? 1 : NOT_A_NOUN) * (synonyms.length > 0 ? OF_ANOTHER_TRADE : 1);
    return { hits, doubt: known ? 0 : hits.size > 0 ? doubt * (1 - RELATED) : doubt };
  }
}
