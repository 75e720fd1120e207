import { z } from 'zod';
import { withDigits } from './digits.ts';
import { fold } from './name.ts';

const SIGNS = new Map([
  ['at', '@'],
  ['dot', '.'],
  ['dash', '-'],
  ['hyphen', '-'],
  ['underscore', '_'],
  ['plus', '+'],
]);

/** A written address in lower case, if it is valid. "Ann <ann@example.com>" and `mailto:` links are read too. */
export function toEmail(written: string): string | undefined {
  const address = (/<([^<>]+)>/.exec(written)?.[1] ?? written)
    .trim()
    .toLowerCase()
    .replace(/^mailto:/, '');
  return address.length <= 254 && z.regexes.email.test(address) ? address : undefined;
}

/**
 * What stands between two signs is spelled out, or is one word with any digits. Anything else may hold a remark, as
 * "m like mary" does. A host may also begin with a letter, as "g mail" does.
 */
function isPlain(piece: string[], isHost: boolean): boolean {
  const lettered = piece.filter((word) => /\D/.test(word));
  const rest = isHost && lettered[0]?.length === 1 ? lettered.slice(1) : lettered;
  return rest.length <= 1 || rest.every((word) => word.length === 1);
}

/** An address that the model wrote as text, or in words that can be read only one way: "john dot doe at aol dot com". */
export function spokenEmail(said: string): string | undefined {
  const text = fold(said)
    .trim()
    .replace(/[.!?]+$/, '');
  if (!/\s/.test(text) || text.includes('<')) return toEmail(text);
  // "Double u" and "oh" may be a letter or two, and a hyphen may be spelling or a sign.
  if (/-|\b(?:double|triple|treble|oh)\b/.test(text)) return undefined;
  const words = withDigits(text.match(/[@._+]|[^\s,@._+]+/g) ?? []).map((word) => SIGNS.get(word) ?? word);
  // A full stop before a space ends a sentence or an initial.
  if (/\S\.\s/.test(text)) return undefined;
  const [local = [], host = []] = words
    .join(' ')
    .split('@')
    .map((side) => side.split(/[._+-]/).map((piece) => piece.trim().split(' ')));
  const isRead =
    local.every((piece) => isPlain(piece, false)) && host.every((piece, at) => isPlain(piece, at < host.length - 1));
  return isRead ? toEmail(words.join('')) : undefined;
}
