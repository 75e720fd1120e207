import type { PassKind } from '#libs/contracts/door.ts';
import { partOf } from '#libs/names/match.ts';
import { sameWord } from './edits.ts';
import { type Heard, heardName, type Name, sameName, spellsName, writtenName } from './names.ts';
import { isPin, lettersOf } from './tokens.ts';

/** One try at the door. */
export interface Guess {
  /** Whose hourly budget a miss is charged to. */
  kind: PassKind;
  /** The ways to read a clause as a word or a PIN. */
  readings: string[][];
  /** The ways to read the speaker's own name. */
  names: Heard[];
}

interface PassValue {
  id: string;
  kind: PassKind;
  value: string;
}

type Entry = Name & { id: string };

/** A word or a PIN, in the shape of a name. */
function unsplit(letters: string): Name {
  return { words: [], letters, splits: [] };
}

/** One edit leaves the start or the end as it was. */
function ends(text: string, length: number): string[] {
  return [`${text.slice(0, length)}-`, `-${text.slice(-length)}`];
}

/** Two values that could match share at least one of these keys. */
const KEYS: Record<PassKind, (name: Name) => string[]> = {
  pin: ({ letters }) => [letters],
  word: ({ letters }) => ends(letters, 2),
  name: ({ letters, splits }) => [
    ...ends(letters, 3),
    ...splits.flatMap(({ first, last }) => [...ends(first.sound + last.sound, 4), last.sound, last.consonants]),
  ],
};

/** The values of a site's passes, filed so that a guess is compared with only a few. */
export class PassList {
  readonly pins: string[] = [];
  longestWord = 0;
  readonly #ids = new Set<string>();
  readonly #names: Entry[] = [];
  readonly #nameSounds = new Set<string>();
  readonly #filed = new Map<string, Entry[]>();

  get size(): number {
    return this.#ids.size;
  }

  /** A pass that is already there is left as it is. */
  add(passes: PassValue[]): this {
    for (const { id, kind, value } of passes.filter((pass) => !this.#ids.has(pass.id))) {
      const entry = { id, ...(kind === 'name' ? writtenName(value) : unsplit(lettersOf(value))) };
      this.#ids.add(id);
      for (const word of entry.words) this.#nameSounds.add(partOf(word).sound);
      if (kind === 'name') this.#names.push(entry);
      if (kind === 'pin') this.pins.push(entry.letters);
      if (kind === 'word') this.longestWord = Math.max(this.longestWord, entry.letters.length);
      for (const key of KEYS[kind](entry).map((each) => `${kind} ${each}`)) {
        if (!this.#filed.has(key)) this.#filed.set(key, []);
        this.#filed.get(key)?.push(entry);
      }
    }
    return this;
  }

  /** The ids of the passes that a guess could be, exact matches first. */
  match({ readings, names }: Omit<Guess, 'kind'>): string[] {
    const found = [
      ...readings.flatMap((words) => this.#near('pin', unsplit(words.find(isPin) ?? ''))),
      ...readings.flatMap((words) => this.#wordsLike(words.join(''))),
      ...names.flatMap((heard) => this.namesLike(heard)),
    ];
    const said = new Set([...readings, ...names.map(({ words }) => words)].map((words) => words.join('')));
    found.sort((a, b) => Number(said.has(b.letters)) - Number(said.has(a.letters)));
    return [...new Set(found.map(({ id }) => id))];
  }

  /** The words that start or end like these letters, or the PIN that they are. */
  like(kind: 'word' | 'pin', letters: string): string[] {
    return this.#near(kind, unsplit(letters)).map((entry) => entry.letters);
  }

  /** The names that these words could be. */
  namesLike(heard: Heard): Entry[] {
    const name = heardName(heard.words);
    const alike = this.#near('name', name).filter((entry) => sameName(name, entry, heard.spelled));
    // A spelling may be wrong at both ends, so no key finds it.
    return heard.spelled === 'all' ? [...alike, ...this.#names.filter((entry) => spellsName(name, entry))] : alike;
  }

  /** Whether some name has a word that sounds like this one. */
  hasInAName(word: string): boolean {
    return this.#nameSounds.has(partOf(word).sound);
  }

  #wordsLike(letters: string): Entry[] {
    return this.#near('word', unsplit(letters)).filter((entry) => sameWord(letters, entry.letters));
  }

  #near(kind: PassKind, name: Name): Entry[] {
    return KEYS[kind](name).flatMap((key) => this.#filed.get(`${kind} ${key}`) ?? []);
  }
}
