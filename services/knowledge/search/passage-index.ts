import { lookUp } from './dictionary.ts';
import { impliedWords } from './implied.ts';
import type { Passage } from './passages.ts';
import { isUniversal, relevanceTo, type Subject, subjectsOf } from './subjects.ts';
import { type Term, termsOf } from './terms.ts';

// These were chosen on eval/knowledge/tuning. A word that a passage itself uses counts for 1.
const IN_A_TITLE = 1.6;
const IN_A_PHRASE = 0.5;
const COMMON_WORD = 0.2;
const SUBJECT_OF_A_TRADE = 2;
const FROM_THE_DICTIONARY = 0.3;
// BM25's k1. Passages are all short, so their length is left out.
const SATURATION = 4;

/** One way from a term to passages: they use the term itself, a word of one of its subjects, or a word related to it. */
export interface Lead {
  by: 'itself' | 'dictionary' | Subject;
  /** By the passage's place in the list. */
  scores: Map<number, number>;
}

/** Which passages use each word, phrase and subject, and how often. */
export class PassageIndex {
  readonly relevance: (subject: Subject) => number;
  readonly #passages: Passage[];
  readonly #counts = new Map<string | Subject, Map<number, number>>();

  constructor(passages: Passage[]) {
    this.#passages = passages;
    for (const [id, { title, text, keywords = '' }] of passages.entries()) {
      this.#add(id, title, IN_A_TITLE);
      this.#add(id, `${text} ${keywords} ${impliedWords(text)}`, 1);
    }
    this.relevance = relevanceTo([...this.#counts.keys()].filter((key) => typeof key === 'string'));
  }

  leadsOf({ key, subjects, kind, inPhrase }: Term): Lead[] {
    const weight = (kind === 'common' ? COMMON_WORD : 1) * (inPhrase ? IN_A_PHRASE : 1);
    const leads = [
      this.#lead('itself', key, weight),
      ...subjects.map((subject) =>
        this.#lead(subject, subject, weight * (isUniversal(subject) ? 1 : SUBJECT_OF_A_TRADE)),
      ),
    ];
    for (const related of kind === 'word' ? lookUp(key).related : []) {
      const targets = [related, ...subjectsOf(related).filter(({ list }) => list !== 'aspects')];
      leads.push(...targets.map((target) => this.#lead('dictionary', target, FROM_THE_DICTIONARY)));
    }
    return leads.filter(({ scores }) => scores.size > 0);
  }

  #add(id: number, text: string, weight: number): void {
    const count = (target: string | Subject, times: number): void => {
      const counts = this.#counts.get(target) ?? new Map<number, number>();
      this.#counts.set(target, counts.set(id, (counts.get(id) ?? 0) + times));
    };
    for (const { key, subjects, inPhrase } of termsOf(text)) {
      count(key, weight);
      for (const subject of subjects) count(subject, weight * (inPhrase ? IN_A_PHRASE : 1));
    }
  }

  #lead(by: Lead['by'], target: string | Subject, weight: number): Lead {
    const counts = this.#counts.get(target) ?? new Map<number, number>();
    // BM25's inverse document frequency, made steeper, and never zero.
    const rarity = (0.25 + Math.log((this.#passages.length + 1) / (counts.size + 0.5))) ** 1.3;
    // The root lets a neighbouring trade count too, as "air conditioning" must for a garage.
    const relevance = typeof target === 'string' ? 1 : Math.cbrt(this.relevance(target));
    const scores = new Map<number, number>();
    for (const [id, count] of counts) {
      const use = (count * (SATURATION + 1)) / (count + SATURATION);
      scores.set(id, weight * rarity * relevance * use * (this.#passages[id]?.weight ?? 1));
    }
    return { by, scores };
  }
}
