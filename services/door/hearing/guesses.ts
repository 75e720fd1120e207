import { type Clause, splitClauses } from './clauses.ts';
import { introducedNames } from './introductions.ts';
import type { Guess, PassList } from './pass-list.ts';
import { stockEnds } from './phrases.ts';
import { isPin, type Token, tokenize } from './tokens.ts';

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

/** One guess for each clause that could be a pass, in order. A speaker has one name, which goes with the first. */
export function guessesIn(utterance: string, passes: PassList): Guess[] {
  const tokens = tokenize(utterance);
  const [first, ...rest] = splitClauses(tokens).map((clause, at, all) => readingsOf(tokens, clause, all[at - 1]));
  // "He left" costs no guess, unless someone named He is expected.
  const names = introducedNames(tokens).filter((name) => stockEnds(name).every((word) => passes.hasInAName(word)));
  if (!first && names.length === 0) return [];
  return [{ readings: first ?? [], names }, ...rest.map((readings) => ({ readings, names: [] }))];
}
