import { readFileSync } from 'node:fs';
import { doubleMetaphone } from 'double-metaphone';
import { distance } from 'fastest-levenshtein';
import { packagePath } from '#libs/files/package-files.ts';
import { nameWords, soundKey } from '#libs/speech/name.ts';
import { type Rewrite, rewrite } from '#libs/speech/rewrite.ts';
import { sameWord } from './edits.ts';
import { stockEnds } from './phrases.ts';

/** A first name or a surname. */
interface Part {
  letters: string;
  /** One spelling for all that sound alike. */
  sound: string;
  consonants: string;
}

interface Split {
  first: Part;
  last: Part;
  sound: string;
}

/** A name, with each way of reading it as a first name and a surname. */
export interface Name {
  words: string[];
  letters: string;
  splits: Split[];
}

// Callers' records need only `soundKey`. A recogniser also writes a name as the word that it sounds like.
const HOMOPHONES: Rewrite[] = [
  [/^wr/, 'r'], // Wright, right
  [/^kn/, 'n'], // Knight, night
  [/^sean$/, 'shawn'], // Before "ea" is read as in Dean
  [/(?<=[aeiou])ph(?=[aeiou]r)/g, 'p'], // Shepherd, Sheperd
  [/^rh/, 'r'], // Rhodes, roads
  [/o([^aeiou])e(?=s?$)|oa([^aeiou])/g, 'oa$1$2'], // Cole, coal
  [/(?<=[aeiou])dg(?=[^aeiou])/g, 'd'], // Hodgson, Hodson
  [/e?igh(?=t)/g, 'i'], // Leighton, Lyton
  [/eigh$|ea$/, 'ee'], // Leigh, Lee
  [/ea(?=r[tn])/g, 'a'], // heart, Hart
  [/ea(?!r)|ee|e[iy](?=[^aeiou])/g, 'i'], // Read, Reed, Reid
  [/(?<=[aeiou])ph(?=[aeiou]n)/g, 'v'], // Stephens, Stevens
  [/(?<=[mn])[pdt](?=s)/g, ''], // Thompson, Thomson
  [/(?:[iy]|ie|ey)s$/, 'is'], // Davies, Davis
  [/(?<=..[^aeiou])(?:our|or|ar|re)$/, 'er'], // Taylor, Tayler
  [/(?<=[aeiou].*[^aeiou])[aeiouy]([nl])\1?e?$/, 'e$1'], // Allan, Allen
];

function partOf(letters: string): Part {
  // Metaphone drops digits and other scripts, which would make all such names alike.
  if (!/^[a-z]+$/.test(letters)) return { letters, sound: letters, consonants: letters };
  const sound = soundKey(rewrite(letters, HOMOPHONES));
  // Plurals and a final r come and go.
  return { letters, sound, consonants: doubleMetaphone(letters)[0].replace(/(?<=..)[RS]$/, '') };
}

function splitAt(words: string[], at: number): Split {
  const [first, last] = [partOf(words.slice(0, at).join('')), partOf(words.slice(at).join(''))];
  return { first, last, sound: first.sound + last.sound };
}

let familiesByName: Map<string, number[]> | undefined;

/** The lines of the nickname file that a first name stands on. Chris has two, and joins neither to the other. */
function familiesOf({ sound }: Part): number[] {
  if (!familiesByName) {
    familiesByName = new Map();
    const lines = readFileSync(packagePath('services/door/data/first-names.txt'), 'utf8').trim().split('\n');
    for (const [family, line] of lines.entries()) {
      for (const key of line.split(' ').map(soundOf))
        familiesByName.set(key, [...(familiesByName.get(key) ?? []), family]);
    }
  }
  return familiesByName.get(sound) ?? [];
}

/** Enough for "Katie, my last name is Marshall", and for a spelling that a recogniser has broken into pieces. */
export const MAX_NAME_WORDS = 8;

const ASIDES = /(?<!\S)(?:umm?|uhh?|erm?|hmm|(?:and )?(?:my )?(?:last name|surname)(?: is)?)(?!\S)/g;

/** Drops what may interrupt an introduction: "Katie, uh, last name Marshall". */
export function withoutAsides(words: string[]): string[] {
  return words.join(' ').replace(ASIDES, '').split(' ').filter(Boolean);
}

/** A repeated word and a middle initial are dropped. */
function nameOf(words: string[]): Name {
  const isExtra = (word: string, at: number): boolean =>
    words.length > 2 && (word === words[at - 1] || (/^[a-np-z]$/.test(word) && at > 0 && at < words.length - 1));
  const kept = words.filter((word, at) => !isExtra(word, at));
  return { words, letters: words.join(''), splits: kept.slice(1).map((_, at) => splitAt(kept, at + 1)) };
}

/** A name as it was heard. At either end, Um may be a surname. */
export function heardName(words: string[]): Name {
  return nameOf([...words.slice(0, 1), ...withoutAsides(words.slice(1, -1)), ...words.slice(1).slice(-1)]);
}

export function soundOf(word: string): string {
  return partOf(word).sound;
}

/** The words of a written name, without a remark in brackets: "Katie Marshall (Acme)". */
export function writtenWords(written: string): string[] {
  return nameWords(written.replace(/\([^()]*\)/g, ' '));
}

/** The same for every way of writing one spelling of a visitor's name. */
export function writtenKey(written: string): string {
  return writtenWords(written).join('');
}

/** A name as the owner wrote it. The visitor may leave out its middle names and a suffix. */
export function writtenName(written: string): Name {
  const words = writtenWords(written).filter((word, at) => at < 2 || !/^(?:jr|sr|ii|iii|iv|phd|md)$/.test(word));
  const short = words.length > 2 ? [splitAt([words[0], words.at(-1)] as string[], 1)] : [];
  const name = nameOf(words);
  return { ...name, splits: [...name.splits, ...short] };
}

/** The same consonants, and at most two sounds apart: Done for Dunn, but not Gunn. */
function soundsClose(heard: Part, written: Part): boolean {
  if (heard.consonants !== written.consonants) return false;
  return distance(heard.sound, written.sound) <= Math.min(2, heard.letters.length - 2, written.letters.length - 2);
}

function sameFirstName(heard: Part, written: Part): boolean {
  return heard.sound === written.sound || familiesOf(heard).some((family) => familiesOf(written).includes(family));
}

// Short first names differ by a vowel alone, as John and Jane do, so they get no slack.
const LONG_FIRST_NAME = 5;
const LONG_NAME = 8;

function sameSplit(heard: Split, written: Split): boolean {
  if (written.sound.length >= LONG_NAME && sameWord(heard.sound, written.sound)) return true;
  if (heard.last.sound !== written.last.sound)
    return soundsClose(heard.last, written.last) && sameFirstName(heard.first, written.first);
  const isLong = written.first.letters.length >= LONG_FIRST_NAME;
  return sameFirstName(heard.first, written.first) || (isLong && soundsClose(heard.first, written.first));
}

/** A loose match must not swallow a word beside the name: "to Marshall" for Tom, or "Katie Marshall away". */
function hasStrayWord({ words, letters }: Name, written: Name): boolean {
  if (letters === written.letters) return false;
  if (stockEnds(words).some((word) => !written.words.map(soundOf).includes(soundOf(word)))) return true;
  const edits = (some: string[]): number => distance(some.join(''), written.letters);
  return words.length > 2 && Math.min(edits(words.slice(1)), edits(words.slice(0, -1))) < edits(words);
}

/** The whole name is within one edit, as spelled or as it sounds; or one part is the same and the other is close. */
function isAlike(heard: Name, written: Name): boolean {
  if (sameWord(heard.letters, written.letters)) return heard.letters !== written.splits[0]?.first.letters;
  return written.splits.some((split) => heard.splits.some((each) => sameSplit(each, split)));
}

export function sameName(heard: Name, written: Name): boolean {
  return isAlike(heard, written) && !hasStrayWord(heard, written);
}
