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
  /** Inside a longer phrase it loses much of its own meaning: "cut down" is not about mowing. */
  inPhrase: boolean;
}

export function termsOf(text: string): Term[] {
  const words = wordsOf(text);
  const stems = words.map((word) => stemmer(word));
  const terms: Term[] = [];
  let phraseEnd = 0;
  for (const [at, stem] of stems.entries()) {
    for (let end = Math.min(at + LONGEST_PHRASE, stems.length); end > at + 1; end--) {
      const key = stems.slice(at, end).join(' ');
      const subjects = subjectsOf(key);
      if (subjects.length === 0) continue;
      terms.push({ key, subjects, kind: 'phrase', inPhrase: end <= phraseEnd });
      phraseEnd = Math.max(phraseEnd, end);
    }
    if (isStopWord(words[at] ?? '')) continue;
    terms.push({
      key: stem,
      subjects: subjectsOf(stem),
      kind: isCommon(stem) ? 'common' : 'word',
      inPhrase: at < phraseEnd,
    });
  }
  return terms;
}
