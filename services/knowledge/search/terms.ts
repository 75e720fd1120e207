import { readFileSync } from 'node:fs';
import { stemmer } from 'stemmer';
import { packagePath } from '#libs/package-files.ts';
import { SortedTable } from '#libs/sorted-table.ts';

/** A word or phrase, as the index knows it. */
export interface Term {
  /** Its stem, and one token for each group of synonyms that it is in. */
  tokens: string[];
  /** It says what a question is about, as "sprinkler" does and "price" does not. */
  topical: boolean;
}

// Without these, "call it off" is "call off".
const INSIDE_PHRASES = new Set('a an the my our your his her him it them'.split(' '));

const NUMBER = '(?:\\d+|an|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|thirty)';
// An answer seldom names its kind: "88 Mill Street" does not say "address", nor "two days" how long.
const IMPLIED: [form: RegExp, word: string][] = [
  [
    /\b\d+ (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|way|highway|square|plaza)\b/g,
    'address',
  ],
  [/\b(?:in|since) (?:19|20)\d\d\b/g, 'founded'],
  [
    new RegExp(
      `\\b(?:must be|aged?|under|over|from|at|at least) ${NUMBER} (?:years|months|weeks)\\b|\\b(?:must be|under) \\d\\d?\\b`,
      'g',
    ),
    'age',
  ],
  [
    new RegExp(`\\b${NUMBER}[ -](?:business |working )?(?:minute|hour|day|week|month)s?\\b(?<!an hour)`, 'g'),
    'duration',
  ],
  [/\b\d\d?(?::\d\d)? ?[ap]\.?m\b/g, 'oclock'],
  [/\b\d{3}[-.) ]+\d{3}[-. ]\d{4}\b/g, 'phone number'],
];

function wordsOf(text: string): string[] {
  const lower = text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[$£€]/g, ' dollar ')
    .replace(/%/g, ' percent ');
  const plain = IMPLIED.reduce((marked, [form, word]) => marked.replace(form, `$& ${word}`), lower);
  return plain.match(/[\p{L}\p{N}]+/gu)?.filter((word) => !INSIDE_PHRASES.has(word)) ?? [];
}

function readLines(file: string): string[] {
  const lines = readFileSync(packagePath('services/knowledge/data', file), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#'));
}

const stemsOf = (text: string): string[] => wordsOf(text).map((word) => stemmer(word));

const STOP_WORDS = new Set(readLines('stop-words.txt').flatMap(wordsOf));
const COMMON_STEMS = new Set(readLines('common-words.txt').flatMap(stemsOf));
const GROUPS = new Map<string, string[]>();
for (const [at, line] of readLines('synonyms.txt').entries()) {
  const phrases = line.split(',').map((phrase) => stemsOf(phrase).join(' '));
  for (const phrase of new Set(phrases)) GROUPS.set(phrase, [...(GROUPS.get(phrase) ?? []), `~${at}`]);
}
const LONGEST_PHRASE = 4;
// A question on any subject may ask what it costs, how long it takes or to have it fixed.
const COMMON_GROUPS = new Set(
  ['price', 'duration', 'repair', 'install', 'remove'].map((word) => GROUPS.get(stemmer(word))?.[0]),
);

export function isSynonymToken(token: string): boolean {
  return token.startsWith('~');
}

const RELATED = new SortedTable('services/knowledge/data/related.tsv');

/** What a dictionary says of a word: the stems of looser kin than its synonyms, and whether it names a thing. A name does. */
export function lookUp(stem: string): { related: string[]; noun: boolean } {
  const [part = 'n', related = ''] = RELATED.find(stem)[0] ?? [];
  return { related: related.split(' ').filter((each) => each && !COMMON_STEMS.has(each)), noun: part === 'n' };
}

export function tokensOf(stem: string): string[] {
  return [stem, ...(GROUPS.get(stem) ?? [])];
}

export function termsOf(text: string): Term[] {
  const words = wordsOf(text);
  const stems = words.map((word) => stemmer(word));
  const terms: Term[] = [];
  let phraseEnd = 0;
  for (const [at, stem] of stems.entries()) {
    for (let end = Math.min(at + LONGEST_PHRASE, stems.length); end > at + 1; end--) {
      const groups = GROUPS.get(stems.slice(at, end).join(' '));
      if (!groups) continue;
      terms.push({ tokens: groups, topical: !groups.some((group) => COMMON_GROUPS.has(group)) });
      phraseEnd = Math.max(phraseEnd, end);
    }
    if (STOP_WORDS.has(words[at] ?? '')) continue;
    // Inside a phrase a word loses its own meanings: "cut down" is not about mowing.
    const inPhrase = at < phraseEnd;
    const groups = inPhrase ? [] : (GROUPS.get(stem) ?? []);
    const common = COMMON_STEMS.has(stem) || /^\d|^.$/.test(stem) || groups.some((group) => COMMON_GROUPS.has(group));
    terms.push({ tokens: [stem, ...groups], topical: !inPhrase && !common });
  }
  return terms;
}
