import { type Clause, type Speech, splitClauses } from './clauses.ts';
import { isOwnName } from './speaker.ts';
import { isPin, tokenize } from './tokens.ts';

export interface Reading {
  words: string[];
  /** Whether these words may be the speaker's own name. */
  ownName: boolean;
}

/**
 * One clause, which is the first reading. It has others, as a name or a pass may itself hold a stock phrase:
 * An Nguyen, "tea for two".
 */
export type Guess = Reading[];

function readingsOf(speech: Speech, clause: Clause, before: Clause | undefined): Guess {
  const { tokens, words, phrases } = speech;
  const { lead, from, filler, to } = clause;
  const read = (start: number, end: number): Reading => ({
    words: words.slice(start, end),
    ownName: isOwnName(speech, clause, { from: start, to: end }),
  });

  // A PIN further on is a guess of its own.
  const pause = tokens.findIndex(({ afterPause, text }, at) => at >= to && (afterPause || isPin(text)));
  const breathEnd = pause < 0 ? tokens.length : pause;
  const isOneWord = to === from + 1;
  const ends = new Set([to, filler ?? to, breathEnd, isOneWord ? Math.min(to + 1, breathEnd) : to]);
  const guess = [...ends].map((end) => read(from, end));
  if (lead < from) guess.push(read(lead, to));

  // A name may come in two parts: "Katie. Marshall.", "Katie, last name Marshall".
  const isJoined =
    before?.to === from ||
    phrases.some((each) => each.role === 'joiner' && each.from === before?.to && each.to === from);
  if (before && isJoined && isOneWord && before.to === before.from + 1 && !isPin(words[before.from] as string))
    guess.push({
      words: [words[before.from], words[from]] as string[],
      ownName: isOwnName(speech, before, { from: before.from, to }),
    });
  return guess;
}

/** The clauses of an utterance that could be a pass, in order, without their filler. */
export function guessesIn(utterance: string): Guess[] {
  const speech = splitClauses(tokenize(utterance));
  return speech.clauses.map((clause, at) => readingsOf(speech, clause, speech.clauses[at - 1]));
}
