import { distance } from 'fastest-levenshtein';
import { type Split, sameFirstName, soundsClose, splitsOf } from '#libs/names/match.ts';
import { nameWords } from '#libs/speech/name.ts';
import { sameWord } from './edits.ts';

/** One reading of the name that a visitor gave as their own. */
export interface Heard {
  words: string[];
  /** What came letter by letter. Only that may be misspelled. */
  spelled?: 'first' | 'last' | 'all';
}

/** A name, with each way of reading it as a first name and a surname. */
export interface Name {
  words: string[];
  letters: string;
  splits: Split[];
}

/** Enough for a spelling that a recogniser has broken into pieces. */
export const MAX_NAME_WORDS = 8;

/** A repeated word and a middle initial are dropped. */
export function heardName(words: string[]): Name {
  const isExtra = (word: string, at: number): boolean =>
    words.length > 2 && (word === words[at - 1] || (/^[a-np-z]$/.test(word) && at > 0 && at < words.length - 1));
  const kept = words.filter((word, at) => !isExtra(word, at));
  return { words, letters: words.join(''), splits: splitsOf(kept, { middleIsOptional: false }) };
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
  return { words, letters: words.join(''), splits: splitsOf(words) };
}

/** A recogniser gets up to one spelled letter in three wrong. */
export function spells(heard: string, written: string): boolean {
  const slack = Math.floor(written.length / 3);
  return Math.abs(heard.length - written.length) <= slack && distance(heard, written) <= slack && !/\d/.test(written);
}

// Short first names differ by a vowel alone, as John and Jane do, so they get no slack.
const LONG_FIRST_NAME = 5;
const LONG_NAME = 8;

function sameSplit(heard: Split, written: Split, spelled: Heard['spelled']): boolean {
  const sound = written.first.sound + written.last.sound;
  // One sound is all that there is between Lee and Ali.
  const hasSlack =
    heard.last.sound === written.last.sound || Math.min(heard.last.sound.length, written.last.sound.length) > 2;
  if (hasSlack && sound.length >= LONG_NAME && sameWord(heard.first.sound + heard.last.sound, sound)) return true;
  const isMisspelled = (half: keyof Split): boolean =>
    (spelled === half || spelled === 'all') && spells(heard[half].letters, written[half].letters);
  if (sameFirstName(heard.first, written.first) || isMisspelled('first'))
    return heard.last.sound === written.last.sound || soundsClose(heard.last, written.last) || isMisspelled('last');
  const isLong = written.first.letters.length >= LONG_FIRST_NAME;
  return isLong && soundsClose(heard.first, written.first) && soundsClose(heard.last, written.last);
}

/** A loose match must not swallow a word beside the name: "Katie Marshall away", or "Katie Marshall U P S". */
function hasStrayWord({ words, letters }: Name, written: Name): boolean {
  const edits = (some: string[]): number => distance(some.join(''), written.letters);
  return words.length > 2 && Math.min(edits(words.slice(1)), edits(words.slice(0, -1))) < edits([letters]);
}

/** The whole name is within one edit, as spelled or as it sounds; or its first name and its surname are each close. */
export function sameName(heard: Name, written: Name, spelled?: Heard['spelled']): boolean {
  const isAlike = sameWord(heard.letters, written.letters)
    ? heard.letters !== written.splits[0]?.first.letters
    : written.splits.some((split) => heard.splits.some((each) => sameSplit(each, split, spelled)));
  return isAlike && !hasStrayWord(heard, written);
}

/** Spelled letters do not show where the surname starts, so each place is tried. */
export function spellsName(heard: Name, written: Name): boolean {
  const { letters } = heard;
  const fitsAt = (at: number): boolean =>
    written.splits.some(
      ({ first, last }) => spells(letters.slice(0, at), first.letters) && spells(letters.slice(at), last.letters),
    );
  return spells(letters, written.letters) && [...letters].some((_, at) => fitsAt(at)) && !hasStrayWord(heard, written);
}
