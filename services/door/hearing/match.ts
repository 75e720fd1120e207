import type { PassKind } from '#libs/contracts/door.ts';
import { sameWord } from './edits.ts';
import { type Guess, isPin, type Reading } from './guesses.ts';
import { heardName, type Name, sameName, writtenName } from './names.ts';
import { lettersOf } from './tokens.ts';

/** A pass's value, made ready for comparing. */
export interface Listed extends Name {
  id: string;
  kind: PassKind;
}

export function listed({ id, kind, value }: { id: string; kind: PassKind; value: string }): Listed {
  return { id, kind, ...(kind === 'name' ? writtenName(value) : { letters: lettersOf(value), splits: [] }) };
}

function passesIn({ words, ownName }: Reading, passes: Listed[]): Listed[] {
  const heard = heardName(words);
  const pin = words.find(isPin);
  const found = passes.filter((pass) => {
    if (pass.kind === 'pin') return pass.letters === pin;
    return pass.kind === 'word' ? sameWord(heard.letters, pass.letters) : ownName && sameName(heard, pass);
  });
  return found.sort((a, b) => Number(b.letters === heard.letters) - Number(a.letters === heard.letters));
}

/** The ids of the passes that a guess could be, exact matches first. */
export function matchGuess(guess: Guess, passes: Listed[]): string[] {
  return guess.flatMap((reading) => passesIn(reading, passes)).map(({ id }) => id);
}
