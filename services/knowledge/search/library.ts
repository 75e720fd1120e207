import { choosePassages } from './choose.ts';
import { isOnTopic } from './on-topic.ts';
import { PassageIndex } from './passage-index.ts';
import type { Passage } from './passages.ts';
import { type Term, termsOf } from './terms.ts';

const LONGEST_TOPIC_LIST = 1500;
// Beside a word of the caller's.
const GUESS = 0.7;

function distinctTerms(text: string): Map<string, Term> {
  return new Map(termsOf(text).map((term) => [term.key, term]));
}

/** One business's passages, ready to be searched. */
export class Library {
  /** The headings, unless they are too many to show. */
  readonly topics: string[];
  readonly #passages: Passage[];
  readonly #index: PassageIndex;

  /** An answer's title may be a caller's words, so it is no topic. */
  constructor(written: Passage[], answers: Passage[] = []) {
    const topics = [...new Set(written.flatMap(({ title }) => title.replace(/^.*: /, '') || []))];
    this.topics = topics.join().length <= LONGEST_TOPIC_LIST ? topics : [];
    this.#passages = [...answers, ...written];
    this.#index = new PassageIndex(this.#passages);
  }

  /** The best few passages, or none if the question seems to be about something else. */
  search(query: string, keywords = ''): Passage[] {
    const said = distinctTerms(query);
    const question = [...new Map([...distinctTerms(keywords), ...said]).values()].map((term) => {
      const guessed = !said.has(term.key);
      return { term, leads: this.#index.leadsOf(term), guessed, weight: guessed ? GUESS : 1 };
    });
    const chosen = choosePassages(question);
    if (!isOnTopic(question, chosen, this.#index)) return [];
    return chosen
      .flatMap(({ id }) => this.#passages[id] ?? [])
      .map(({ title, fullTitle = title, text }) => ({ title: fullTitle, text }));
  }
}
