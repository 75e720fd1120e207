// What a reply says about texts. It is read in every language, whatever the site speaks: a refusal counts in any.

import { distance } from 'fastest-levenshtein';
import { PHRASES, type Phrases } from '#libs/language/languages.ts';

export type Meaning = 'stop' | 'start' | 'doubtful';

function listOf(name: keyof Phrases['replies']): string[] {
  return Object.values(PHRASES).flatMap(({ replies }) => replies[name].trim().split(/\s*,\s*/));
}

function anyOf(...names: (keyof Phrases['replies'])[]): string {
  return `(?:${names.flatMap(listOf).join('|')})`;
}

// Words are joined by single spaces, with one at each end.
const START = new RegExp(`^ ${anyOf('start')} $`);
/** Carriers take these for an opt-out when they are the whole text. */
const STOP_ALONE = new RegExp(`^ ${anyOf('stopAlone')} $`);
/** A clause that is nothing but the command, such as "please stop now". */
const COMMAND = new RegExp(`^ (?:${anyOf('padding')} )*${anyOf('stop')} (?:${anyOf('padding', 'stop')} )*$`);
/** Such as "take me off", or a refusal of texting: "don't send me any more messages". */
const REFUSAL = new RegExp(
  ` (?:${anyOf('stopAnywhere')}|${anyOf('refusal')} (?:${anyOf('between')} ){0,6}${anyOf('texting')}) `,
);
/** Uses of a stop word that are about something else. */
const HARMLESS = new RegExp(` ${anyOf('harmless')}(?= )`, 'g');
const DOUBTFUL = new RegExp(`^ ${anyOf('doubtfulAlone')} $| (?:stop|${anyOf('doubtful')}) `);
const STOP_SIGNS = /[🛑⛔🚫🖕]/u;
const STOP_WORDS = listOf('stop');

function wordsOf(text: string): string {
  const plain = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '');
  // "Stoppp" is "stop".
  return ` ${(plain.replace(/(\p{L})\1{2,}/gu, '$1').match(/[\p{L}\d]+/gu) ?? []).join(' ')} `;
}

function isMistypedStop(words: string): boolean {
  const letters = words.replaceAll(' ', '');
  const sorted = (word: string): string => [...word].sort().join('');
  return STOP_WORDS.some(
    (stop) => distance(letters, stop) <= (stop.length > 6 ? 2 : 1) || sorted(letters) === sorted(stop),
  );
}

export function readReply(body: string): Meaning | undefined {
  const whole = wordsOf(body);
  if (START.test(whole)) return 'start';
  const clauses = body.split(/[\n.,;:!?¡¿()–—]| - /).map((clause) => wordsOf(clause).replace(HARMLESS, ' _'));
  if (STOP_ALONE.test(whole) || clauses.some((clause) => COMMAND.test(clause) || REFUSAL.test(clause))) return 'stop';
  const isDoubtful = DOUBTFUL.test(whole.replace(HARMLESS, ' _')) || STOP_SIGNS.test(body) || isMistypedStop(whole);
  return isDoubtful ? 'doubtful' : undefined;
}

/** Whether a reply is only a command to the texting itself. CANCEL is not: it may be meant for a booking. */
export function isBareCommand(body: string): boolean {
  const whole = wordsOf(body);
  return START.test(whole) || COMMAND.test(whole);
}
