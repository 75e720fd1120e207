import { DAY_PHRASES } from './day-phrases.ts';
import { EVENT_PHRASES } from './event-phrases.ts';
import { FILLER, isInServiceName } from './filler.ts';
import { JOINING_PHRASES } from './joining-phrases.ts';
import { unclear } from './problems.ts';
import type { Frame, Term } from './terms.ts';
import { TIME_PHRASES } from './time-phrases.ts';

const READERS = [...EVENT_PHRASES, ...DAY_PHRASES, ...TIME_PHRASES, ...JOINING_PHRASES].map(
  ([source, meaning]) => [new RegExp(`(?:${source})(?: |$|(?<= ))`, 'y'), meaning] as const,
);

/** The phrase or the filler word that begins at a place. */
function readAt(text: string, at: number, frame: Frame): { found: Term | Term[]; length: number } {
  for (const [pattern, meaning] of READERS) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) continue;
    return { found: typeof meaning === 'function' ? meaning(match.slice(1), frame) : meaning, length: match[0].length };
  }
  const [word = ''] = text.slice(at).split(' ', 1);
  if (!FILLER.has(word) && !isInServiceName(word, text, frame.services)) throw unclear();
  return { found: [], length: word.length + 1 };
}

/** The terms in tidied words, every one of which must be understood. */
export function readTerms(text: string, frame: Frame): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < text.length; ) {
    const { found, length } = readAt(text, at, frame);
    terms.push(...[found].flat());
    at += length;
  }
  return terms;
}
