import { distance } from 'fastest-levenshtein';
import { soundKey } from '#libs/speech/name.ts';
import { withinOneEdit } from './edits.ts';
import type { PassList } from './pass-list.ts';
import { type Token, tokenize } from './tokens.ts';

const MASK = '[hidden]';

// A shorter word is one edit from too much ordinary talk, and a long one is still plain after two.
const SHORTEST_LOOSE_WORD = 4;
const LONG_WORD = 8;

/** Wider than what opens the door: a near miss gives a word away too. */
function givesAwayWord(heard: string, word: string): boolean {
  if (word.length < SHORTEST_LOOSE_WORD || Math.abs(heard.length - word.length) > 2) return heard === word;
  if (withinOneEdit(heard, word)) return true;
  if (heard[0] !== word[0]) return false;
  return word.length >= LONG_WORD ? distance(heard, word) <= 2 : soundKey(heard) === soundKey(word);
}

/** The keypad may send a PIN in pieces, or with a slip. */
function givesAwayPin(digits: string, pin: string): boolean {
  if (digits.includes(pin) || pin.includes(digits)) return true;
  return Math.abs(digits.length - pin.length) <= 1 && distance(digits, pin) <= 2;
}

function secretTokens(tokens: Token[], passes: PassList, isSecret: (word: string) => boolean): Set<Token> {
  const isPinLike = ({ text }: Token): boolean =>
    /^\d{3,}$/.test(text) && passes.pins.some((pin) => givesAwayPin(text, pin));
  const secret = new Set(tokens.filter(isPinLike));
  // From each token back, so that a word is found alone before it is found with its neighbours.
  for (let end = 0; end < tokens.length; end++) {
    let heard = '';
    for (let from = end; from >= 0 && heard.length < passes.longestWord + 2; from--) {
      heard = tokens[from]?.text + heard;
      const isNew = !secret.has(tokens[from] as Token);
      if (
        !passes
          .like('word', heard)
          .some((word) => isSecret(word) && (isNew ? givesAwayWord(heard, word) : heard === word))
      )
        continue;
      for (const token of tokens.slice(from, end + 1)) secret.add(token);
      break;
    }
  }
  return secret;
}

/** The text without any word or PIN among the passes, however it was said. Names stay. */
export function maskSecrets(text: string, passes: PassList, isSecret = (_word: string): boolean => true): string {
  const tokens = tokenize(text);
  const secret = secretTokens(tokens, passes, isSecret);
  let masked = '';
  let copied = 0;
  for (const { start, end } of tokens.filter((token) => secret.has(token))) {
    const between = text.slice(copied, start);
    if (copied === 0 || between.trim()) masked += between + MASK;
    copied = end;
  }
  return masked + text.slice(copied);
}
