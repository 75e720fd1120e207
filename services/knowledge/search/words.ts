import { readFileSync } from 'node:fs';
import { stemmer } from 'stemmer';
import { packagePath } from '#libs/files/package-files.ts';

export const NUMBER =
  '(?:\\d+|an|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|sixty|ninety)';

// Without these, "call it off" is "call off".
const INSIDE_PHRASES = new Set('a an the my our your his her him it its them their'.split(' '));
// A recogniser writes "HOA" as "h o a".
const SPELT_OUT = /\b(?!i a\b)[a-z](?:[ .][a-z]\b){1,5}/g;
// "Two hours" are not opening hours.
const COUNTED_HOUR = new RegExp(`\\b(${NUMBER}|per|half)[ -]hour`, 'g');

/** A text's words, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .toLowerCase()
    .replace(/\bi['’]d\b/g, 'i')
    .replace(/[\p{M}'’]/gu, '')
    .replace(SPELT_OUT, (letters) => letters.replace(/[ .]/g, ''))
    .replace(COUNTED_HOUR, '$1 hr')
    .replace(/[$£€]([\d,.]*\d)?/g, ' $1 dollar ')
    .replace(/%/g, ' percent ');
  return plain.match(/[\p{L}\p{N}]+/gu)?.filter((word) => !INSIDE_PHRASES.has(word)) ?? [];
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) => stemmer(word));
}

/** The lines of a word list in ../data, without its comments. */
export function readList(file: string): string[] {
  const lines = readFileSync(packagePath('services/knowledge/data', file), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('# '));
}

const STOP_WORDS = new Set(readList('stop-words.txt').flatMap(wordsOf));
const COMMON_STEMS = new Set(readList('common-words.txt').flatMap(stemsOf));

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** Whether a stem fits a question on any subject, as "need", a number or a lone letter does. */
export function isCommon(stem: string): boolean {
  return COMMON_STEMS.has(stem) || /^\d|^.$/.test(stem);
}
