import { spokenDigits, withDigits } from '#libs/speech/digits.ts';
import { fold } from '#libs/speech/name.ts';
import { DIGITS } from './roles.ts';

export const MIN_PIN_DIGITS = 6;

export function isPin(word: string): boolean {
  return word.length >= MIN_PIN_DIGITS && /^\d+$/.test(word);
}

/** A word, a run of digits or a spelled-out word, and where it stands in the text. */
export interface Token {
  /** Lower case, without accents or apostrophes. */
  text: string;
  start: number;
  end: number;
  /** Punctuation comes before it. */
  afterPause: boolean;
  possessive: boolean;
  /** A question mark follows it. */
  asks: boolean;
  /** A full stop or an exclamation mark follows it. */
  stops: boolean;
  spelled?: boolean;
}

// Tool arguments are masked as JSON text, where the n of \n is no letter.
const WORD = /\\[nrt]|[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*|\p{N}+/gu;
const PAUSE = /[,.;:!?…—–/|()"\n\\]|\s-\s/;

function splitWords(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: word, index: start } of text.replace(/[’‘ʼ`´]/g, "'").matchAll(WORD)) {
    if (word.startsWith('\\')) continue;
    const afterPause = PAUSE.test(text.slice(tokens.at(-1)?.end, start));
    const end = start + word.length;
    const marks = {
      afterPause,
      possessive: /['’]s$|s['’]$/i.test(word + (text[end] ?? '').replace(/[^'’]/, '')),
      asks: text[end] === '?',
      stops: /^[.!]\s/.test(text.slice(end, end + 2)),
    };
    tokens.push({ text: fold(word).replaceAll("'", ''), start, end, ...marks });
  }
  return tokens;
}

function joined(run: Token[], text: string): Token {
  const { end, possessive, asks, stops } = run.at(-1) as Token;
  return { ...(run[0] as Token), end, possessive, asks, stops, text };
}

/** Passes each longest run of tokens that `belongs` through `rewrite`. */
function rewriteRuns(tokens: Token[], belongs: (text: string) => boolean, rewrite: (run: Token[]) => Token[]): Token[] {
  const groups: { isRun: boolean; tokens: Token[] }[] = [];
  for (const token of tokens) {
    const isRun = belongs(token.text);
    if (groups.at(-1)?.isRun !== isRun) groups.push({ isRun, tokens: [] });
    groups.at(-1)?.tokens.push(token);
  }
  return groups.flatMap((group) => (group.isRun ? rewrite(group.tokens) : group.tokens));
}

const NUMBER_HELPER = /^(?:oh?|double|triple|treble|hundred|thousand|um|uh)$/;

function joinDigits(run: Token[]): Token[] {
  const [first, second] = run as [Token, Token?];
  if (run.every(({ text }) => NUMBER_HELPER.test(text))) return run;
  // "Oh, 482913" holds no zero.
  if (first.text === 'oh' && second && /^\d{6}/.test(second.text)) return [first, ...joinDigits(run.slice(1))];
  const starts = run.flatMap(({ afterPause }, at) => (afterPause || at === 0 ? [at] : []));
  const numbers: Token[] = [];
  for (const group of starts.map((start, at) => run.slice(start, starts[at + 1]))) {
    const number = joined(group, spokenDigits(group.map(({ text }) => text).join(' ')));
    const last = numbers.at(-1);
    // People pause inside a PIN, so only two whole ones are kept apart.
    if (!last || Math.min(last.text.length, number.text.length) >= MIN_PIN_DIGITS) numbers.push(number);
    else numbers.splice(-1, 1, joined([last, number], last.text + number.text));
  }
  return numbers;
}

const RADIO_ALPHABET =
  `alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november
  oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu`.split(/\s+/);

/** What a recogniser writes when it hears a letter's name. */
const LETTER_NAMES = new Map([
  ...RADIO_ALPHABET.map((word) => [word, word.charAt(0)] as const),
  ...Object.entries({ bee: 'b', see: 'c', sea: 'c', dee: 'd', gee: 'g', eye: 'i', jay: 'j', kay: 'k', oh: 'o' }),
  ...Object.entries({ pee: 'p', are: 'r', tea: 't', you: 'u', why: 'y', zed: 'z', space: '', dash: '', hyphen: '' }),
]);

function isLetter(text = ''): boolean {
  return /^[a-z]$/.test(text) || RADIO_ALPHABET.includes(text);
}

function joinLetters(run: Token[]): Token[] {
  // "I am" and "to see" may come first, so the spelling starts where two letters meet or one is no word.
  const from = run.findIndex(({ text }, at) => isLetter(text) && (!/^[ai]$/.test(text) || isLetter(run[at + 1]?.text)));
  const spelled = from < 0 ? [] : run.slice(from);
  if (spelled.filter(({ text }) => isLetter(text)).length < 3) return run;
  const letters = withDigits(spelled.map(({ text }) => LETTER_NAMES.get(text) ?? text));
  return [...run.slice(0, from), { ...joined(spelled, letters.join('')), spelled: true }];
}

/** "Double five, oh one" becomes the one token 5501, and "K. A. T. E." becomes kate. */
export function tokenize(text: string): Token[] {
  const isNumber = (word: string): boolean => NUMBER_HELPER.test(word) || spokenDigits(word) !== '';
  const isFragment = (word: string): boolean => /^(?:[a-z]{1,2}|double)$/.test(word) || LETTER_NAMES.has(word);
  // Dos Santos has no digit in it.
  const asDigits = (run: Token[]): Token[] =>
    run.length < 3 ? run : run.map((token) => ({ ...token, text: DIGITS.get(token.text) as string }));
  const words = rewriteRuns(splitWords(text), (word) => DIGITS.has(word), asDigits);
  return rewriteRuns(rewriteRuns(words, isNumber, joinDigits), isFragment, joinLetters);
}

/** A word or phrase as it is compared: without spaces, case or punctuation. */
export function lettersOf(text: string): string {
  return tokenize(text)
    .map((token) => token.text)
    .join('');
}
