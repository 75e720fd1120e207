import type { PassKind } from '#libs/contracts/door.ts';
import { sameWord } from './edits.ts';
import type { Guess, Reading } from './guesses.ts';
import { heardName, type Name, sameName, writtenName } from './names.ts';
import { isPin, lettersOf } from './tokens.ts';

export interface PassValue {
  id: string;
  kind: PassKind;
  value: string;
}

type Entry = Name & { id: string };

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
    ...splits.flatMap(({ sound, last }) => [...ends(sound, 4), last.sound, last.consonants]),
  ],
};

/** The values of a site's passes, filed so that a guess is compared with only a few. */
export class PassList {
  readonly pins: string[] = [];
  longestWord = 0;
  readonly #ids = new Set<string>();
  readonly #filed = new Map<string, Entry[]>();

  /** A pass that is already there is left as it is. */
  add(passes: PassValue[]): this {
    for (const { id, kind, value } of passes.filter((pass) => !this.#ids.has(pass.id))) {
      const entry = { id, ...(kind === 'name' ? writtenName(value) : { letters: lettersOf(value), splits: [] }) };
      this.#ids.add(id);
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
  match(guess: Guess): string[] {
    return [...new Set(guess.flatMap((reading) => this.#matchReading(reading)).map(({ id }) => id))];
  }

  /** The words that start or end like these letters, or the PIN that they are. */
  like(kind: 'word' | 'pin', letters: string): string[] {
    return this.#near(kind, { letters, splits: [] }).map((entry) => entry.letters);
  }

  #matchReading({ words, ownName }: Reading): Entry[] {
    const heard = heardName(words);
    const found = [
      ...this.#near('pin', { letters: words.find(isPin) ?? '', splits: [] }),
      ...this.#near('word', heard).filter(({ letters }) => sameWord(heard.letters, letters)),
      ...(ownName ? this.#near('name', heard).filter((name) => sameName(heard, name)) : []),
    ];
    return found.sort((a, b) => Number(b.letters === heard.letters) - Number(a.letters === heard.letters));
  }

  #near(kind: PassKind, name: Name): Entry[] {
    return KEYS[kind](name).flatMap((key) => this.#filed.get(`${kind} ${key}`) ?? []);
  }
}
