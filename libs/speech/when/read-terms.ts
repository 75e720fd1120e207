import { BESIDE_ANCHOR, FROM_ANCHOR } from './anchor.ts';
import { DAY_PHRASES } from './day-phrases.ts';
import { JOINING_PHRASES, REPEAT_PHRASES } from './joining-phrases.ts';
import { notPlain } from './problems.ts';
import type { Frame, Phrase, Term } from './terms.ts';
import { TIME_PHRASES } from './time-phrases.ts';

const compile = (phrases: Phrase[]): [RegExp, Phrase[1]][] =>
  phrases.map(([source, meaning]) => [new RegExp(`(?:${source})(?: |$|(?<= ))`, 'y'), meaning]);

const FIRST = compile([...REPEAT_PHRASES, ...FROM_ANCHOR]);
const REST = compile([...DAY_PHRASES, ...TIME_PHRASES, ...JOINING_PHRASES]);
const WITHOUT_ANCHOR = [...FIRST, ...REST];
const WITH_ANCHOR = [...FIRST, ...compile(BESIDE_ANCHOR), ...REST];

/** The phrase that begins at a place. A word that none reads may turn the meaning round, as in "skip Friday". */
function readAt(text: string, at: number, frame: Frame): { found: Term | Term[]; length: number } {
  for (const [pattern, meaning] of frame.anchor.length > 0 ? WITH_ANCHOR : WITHOUT_ANCHOR) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) continue;
    return { found: typeof meaning === 'function' ? meaning(match.slice(1), frame) : meaning, length: match[0].length };
  }
  throw notPlain();
}

/** The terms in tidied words. */
export function readTerms(text: string, frame: Frame): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < text.length; ) {
    const { found, length } = readAt(text, at, frame);
    terms.push(...[found].flat());
    at += length;
  }
  return terms;
}
