import { GUESSES_PER_CALL } from '../rules/limits.ts';
import { type Clause, splitClauses } from './clauses.ts';
import { type Heard, writtenWords } from './names.ts';
import { agreesWith, introducedAs, nameAlone } from './own-name.ts';
import type { Guess, PassList } from './pass-list.ts';
import { isPin, type Token, tokenize } from './tokens.ts';

export interface Claim {
  utterance?: string;
  /** Who the model says that the visitor says they are. It can veto a name, and never grants one. */
  name?: string;
}

interface Hearing {
  guesses: Guess[];
  /** The words may hold a name that is not known to be the speaker's, or are too much talk to pick a word from. */
  isUnclear: boolean;
}

/** A clause has several readings, as a pass may itself hold a stock phrase or a pause: "tea for two". */
function readingsOf(tokens: Token[], { lead, from, filler, to }: Clause, before: Clause | undefined): string[][] {
  const read = (start: number, end: number): string[] => tokens.slice(start, end).map(({ text }) => text);

  // A PIN further on is a guess of its own.
  const pause = tokens.findIndex(({ afterPause, text }, at) => at >= to && (afterPause || isPin(text)));
  const breathEnd = pause < 0 ? tokens.length : pause;
  const isOneWord = to === from + 1;
  const ends = new Set([to, filler ?? to, breathEnd, isOneWord ? Math.min(to + 1, breathEnd) : to]);
  const readings = [...ends].map((end) => read(from, end));
  if (lead < from) readings.push(read(lead, to));

  // "Open, sesame".
  const half = before ? read(before.from, before.to) : [];
  if (isOneWord && half.length === 1 && !half.some(isPin)) readings.push([...half, ...read(from, to)]);
  return readings;
}

/** Beside a name that stands alone, it is enough for the model to have given a part, or more than was said. */
function overlaps({ words }: Heard, name: string): boolean {
  const [said, given] = [words.join(''), writtenWords(name).join('')];
  return said.includes(given) || given.includes(said);
}

/** What an utterance tries at the door. A speaker has one name, so at most one guess holds any. */
export function hear({ utterance = '', name }: Claim, passes: PassList): Hearing {
  const tokens = tokenize(utterance);
  const clauses = splitClauses(tokens).map((clause, at, all) => {
    const words = tokens.slice(clause.from, clause.filler ?? clause.to);
    const isNumber = words.every(({ text }) => /^\d+$/.test(text));
    const isWord = clause.offered || (words.length === 1 && !words[0]?.spelled);
    const guess: Guess = {
      kind: isNumber ? 'pin' : isWord ? 'word' : 'name',
      readings: readingsOf(tokens, clause, all[at - 1]),
      names: [],
    };
    const standsAlone = !!words[0]?.afterPause && tokens[clause.to]?.afterPause !== false;
    return { guess, words, standsAlone, isMeant: clause.offered || words.some(({ text }) => isPin(text)) };
  });
  const guesses = clauses.map(({ guess }) => guess);
  const meant = clauses.filter(({ isMeant }) => isMeant).map(({ guess }) => guess);

  const alone = nameAlone(tokens, passes);
  if (alone.length > 0) {
    const names = alone.filter((heard) => !name || overlaps(heard, name) || agreesWith(name)(heard));
    const [first, ...rest] = guesses;
    const isList = !name && guesses.every(({ kind }) => kind !== 'name');
    const guess: Guess = { kind: (isList && first?.kind) || 'name', readings: first?.readings ?? [], names };
    return { guesses: [guess, ...(isList ? rest : [])], isUnclear: false };
  }

  const own = name && introducedAs(tokens, name, passes);
  if (own) {
    // "I'm Tom Baker, saxophone" is one guess, and so is "I'm Tom Baker, electrician".
    const beside = clauses.findLast(({ standsAlone, isMeant }) => standsAlone && !isMeant);
    return {
      guesses: [{ kind: 'name', readings: beside?.guess.readings ?? [], names: [own] }, ...meant],
      isUnclear: false,
    };
  }
  // Stray words of small talk must not use up the call's guesses before the one that was meant.
  const isChatter = clauses.length > GUESSES_PER_CALL && clauses.length < tokens.length / 2;
  const isUnclear = isChatter || clauses.some(({ guess, words }) => guess.kind === 'name' && words.length > 1);
  // Nor must the talk around a PIN.
  if (meant.some(({ kind }) => kind === 'pin')) return { guesses: meant, isUnclear };
  if (!isUnclear) return { guesses, isUnclear };
  // A word by itself, after one that was offered, may be its correction.
  const offered = clauses.findLastIndex(({ isMeant }) => isMeant);
  const after = offered < 0 ? [] : clauses.slice(offered + 1);
  const correction = after.findLast(({ standsAlone, guess }) => standsAlone && guess.kind === 'word');
  return { guesses: correction ? [...meant, correction.guess] : meant, isUnclear };
}
