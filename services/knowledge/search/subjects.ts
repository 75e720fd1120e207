import { readdirSync } from 'node:fs';
import { packagePath } from '#libs/files/package-files.ts';
import { isCommon, readList, stemsOf } from './words.ts';

/** One line of a word list: words and phrases that lead to the same answer. ../data/README.md describes the lists. */
export interface Subject {
  list: 'aspects' | 'any-business' | 'trades' | 'off-topic';
  /** The heading above the line, such as a trade. */
  field: string;
}

const SUBJECTS = new Map<string, Subject[]>();

function addList(list: Subject['list'], file = `${list}.txt`): void {
  let field = '';
  for (const line of readList(`subjects/${file}`)) {
    if (line.startsWith('## ')) {
      field = line;
      continue;
    }
    const subject = { list, field };
    for (const key of new Set(line.split(',').map((phrase) => stemsOf(phrase).join(' ')))) {
      SUBJECTS.set(key, [...subjectsOf(key), subject]);
    }
  }
}

for (const list of ['aspects', 'any-business', 'off-topic'] as const) addList(list);
for (const file of readdirSync(packagePath('services/knowledge/data/subjects/trades')))
  addList('trades', `trades/${file}`);

/** `key` is a stem, or a phrase's stems with spaces between. */
export function subjectsOf(key: string): Subject[] {
  return SUBJECTS.get(key) ?? [];
}

export function isUniversal({ list }: Subject): boolean {
  return list === 'aspects' || list === 'any-business';
}

// A short file shows its trade by only a few words, and a stray one must not pass for that.
const FEWEST_WORDS_OF_A_TRADE = 4;

/** How far a subject is in the field of a business whose files use these keys, from 0 to 1. */
export function relevanceTo(keys: string[]): (subject: Subject) => number {
  const signs = new Map<string, number>();
  for (const key of keys) {
    if (isCommon(key)) continue;
    const subjects = subjectsOf(key);
    // A word that many fields use says little about any.
    const sign = 1 / new Set(subjects.map(({ field }) => field)).size ** 2;
    for (const field of new Set(subjects.filter((each) => !isUniversal(each)).map(({ field }) => field))) {
      signs.set(field, (signs.get(field) ?? 0) + sign);
    }
  }
  const strongest = Math.max(FEWEST_WORDS_OF_A_TRADE, ...signs.values());
  return (subject) => (isUniversal(subject) ? 1 : (signs.get(subject.field) ?? 0) / strongest);
}
