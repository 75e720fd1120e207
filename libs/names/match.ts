import { readFileSync } from 'node:fs';
import { doubleMetaphone } from 'double-metaphone';
import { distance } from 'fastest-levenshtein';
import { packagePath } from '#libs/files/package-files.ts';
import { nameWords, soundKey } from '#libs/speech/name.ts';
import { type Rewrite, rewrite } from '#libs/speech/rewrite.ts';

/** A first name or a surname. */
export interface Part {
  letters: string;
  /** One spelling for all that sound alike. */
  sound: string;
  consonants: string;
}

/** One way to read a name as a first name and a surname. */
export interface Split {
  first: Part;
  last: Part;
}

// A recogniser writes a name as the word that it sounds like.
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

export function partOf(letters: string): Part {
  // Metaphone drops digits and other scripts, which would make all such names alike.
  if (!/^[a-z]+$/.test(letters)) return { letters, sound: letters, consonants: letters };
  const sound = soundKey(rewrite(letters, HOMOPHONES));
  // Plurals and a final r come and go.
  return { letters, sound, consonants: doubleMetaphone(letters)[0].replace(/(?<=..)[RS]$/, '') };
}

/** Each place where the surname could start, and the name without its middle. */
export function splitsOf(words: string[], { middleIsOptional = true } = {}): Split[] {
  const pairs = words.slice(1).map((_, at) => [words.slice(0, at + 1).join(''), words.slice(at + 1).join('')]);
  if (middleIsOptional && words.length > 2) pairs.push([words[0], words.at(-1)] as string[]);
  return pairs.map(([first = '', last = '']) => ({ first: partOf(first), last: partOf(last) }));
}

const families = new Map<string, number[]>();

/** The lines of the nickname file that a first name stands on. Chris has two, and joins neither to the other. */
function familiesOf({ sound }: Part): number[] {
  if (families.size === 0) {
    const lines = readFileSync(packagePath('libs/names/nicknames.txt'), 'utf8').trim().split('\n');
    for (const [family, line] of lines.entries())
      for (const { sound } of line.split(' ').map(partOf))
        families.set(sound, [...(families.get(sound) ?? []), family]);
  }
  return families.get(sound) ?? [];
}

export function sameFirstName(a: Part, b: Part): boolean {
  return a.sound === b.sound || familiesOf(a).some((family) => familiesOf(b).includes(family));
}

/** The same consonants, and at most two sounds apart: Done for Dunn, but not Gunn. */
export function soundsClose(a: Part, b: Part): boolean {
  if (a.consonants !== b.consonants) return false;
  return a.sound === b.sound || distance(a.sound, b.sound) <= Math.min(2, a.letters.length - 2, b.letters.length - 2);
}

const SUFFIX = /^(?:jr|sr|junior|senior|ii|iii|iv)$/;

/**
 * `exact`: one spelling, whatever the case, accents or title. `alike`: a nickname or a mishearing, or the first name
 * alone. `near`: it may be a mishearing, but may as well be a relative, as Paula is to Paul, or John Jr. to John.
 */
export type NameFit = 'exact' | 'alike' | 'near' | 'none';

/** How well a name that was heard fits one that is stored. */
export function nameFit(heard: string, stored: string): NameFit {
  const [a, b] = [read(heard), read(stored)];
  if (a.key === b.key) return 'exact';
  // Where one is a first name alone, only first names can be compared.
  const firsts: [Part, Part][] =
    a.splits.length > 0 && b.splits.length > 0
      ? a.splits.flatMap((x) =>
          b.splits.filter((y) => soundsClose(x.last, y.last)).map((y): [Part, Part] => [x.first, y.first]),
        )
      : [[a.first, b.first]];
  if (firsts.some(([x, y]) => sameFirstName(x, y))) return a.suffix === b.suffix ? 'alike' : 'near';
  const isNear = firsts.some(([x, y]) => soundsClose(x, y) || distance(x.sound, y.sound) <= 1);
  // Someone with two surnames often gives one: Maria Garcia for Maria Garcia-Lopez.
  const sharesSurname = a.rest.some((word) => b.rest.includes(word));
  return isNear || (sameFirstName(a.first, b.first) && (sharesSurname || distance(a.key, b.key) <= 2))
    ? 'near'
    : 'none';
}

function read(name: string): { key: string; first: Part; rest: string[]; splits: Split[]; suffix: string | undefined } {
  const all = nameWords(name).slice(0, 8);
  const suffix = all.slice(1).find((word) => SUFFIX.test(word));
  const words = all.filter((word) => word !== suffix);
  return { key: all.join(''), first: partOf(words[0] ?? ''), rest: words.slice(1), splits: splitsOf(words), suffix };
}
