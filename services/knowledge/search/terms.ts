import { stemmer } from 'stemmer';
import { type Subject, subjectsOf } from './subjects.ts';
import { isCommon, isStopWord, wordsOf } from './words.ts';

const LONGEST_PHRASE = 5;

/** A word, or a phrase that the word lists know. */
export interface Term {
  /** Its stem, or its stems with spaces between. */
  key: string;
  subjects: Subject[];
  kind: 'word' | 'common' | 'phrase';
  /** The longest phrase that it is part of. There it loses much of its own meaning: "cut down" is not about mowing. */
  within?: Term;
}

export function termsOf(text: string): Term[] {
  const words = wordsOf(text);
  const stems = words.map((word) => stemmer(word));
  const terms: Term[] = [];
  let open: { phrase?: Term; end: number } = { end: 0 };
  const within = (end: number): Term | undefined => (end <= open.end ? open.phrase : undefined);
  for (const [at, stem] of stems.entries()) {
    for (let end = Math.min(at + LONGEST_PHRASE, stems.length); end > at + 1; end--) {
      const key = stems.slice(at, end).join(' ');
      const phrase: Term = { key, subjects: subjectsOf(key), kind: 'phrase', within: within(end) };
      if (phrase.subjects.length === 0) continue;
      terms.push(phrase);
      if (end > open.end) open = { phrase, end };
    }
    if (isStopWord(words[at] ?? '')) continue;
    terms.push({
      key: stem,
      subjects: subjectsOf(stem),
      kind: isCommon(stem) ? 'common' : 'word',
      within: within(at + 1),
    });
  }
  return terms;
}
