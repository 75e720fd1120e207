import { distance } from 'fastest-levenshtein';
import { nameWords } from '#libs/speech/name.ts';
import { partOf, type Split, sameFirstName, soundsClose, splitsOf } from '#libs/speech/name-match.ts';
import { sameWord } from './edits.ts';
import { stockEnds } from './phrases.ts';

/** A name, with each way of reading it as a first name and a surname. */
export interface Name {
  words: string[];
  letters: string;
  splits: Split[];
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
  return { words, letters: words.join(''), splits: splitsOf(kept, { middleIsOptional: false }) };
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
  const short = words.length > 2 ? splitsOf([words[0], words.at(-1)] as string[]) : [];
  const name = nameOf(words);
  return { ...name, splits: [...name.splits, ...short] };
}

// Short first names differ by a vowel alone, as John and Jane do, so they get no slack.
const LONG_FIRST_NAME = 5;
const LONG_NAME = 8;

function sameSplit(heard: Split, written: Split): boolean {
  const sound = written.first.sound + written.last.sound;
  if (sound.length >= LONG_NAME && sameWord(heard.first.sound + heard.last.sound, sound)) return true;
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
