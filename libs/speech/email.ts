import { z } from 'zod';
import { withDigits } from './digits.ts';

const SIGNS = new Map([
  ['dot', '.'],
  ['period', '.'],
  ['point', '.'],
  ['dash', '-'],
  ['hyphen', '-'],
  ['minus', '-'],
  ['underscore', '_'],
  ['plus', '+'],
  ['apostrophe', "'"],
]);
const LEAD_IN = /^.*\b(?:e-?mail|address|it|that)(?: is|['’]s|:) /;
const ASIDES =
  /\b(?:all )?(?:one word|lower ?case|no spaces?)\b|\b(?:capital|uh|um|please)\b(?= |$)|\b(?:as in|like in) \w+/g;

/** A written address in lower case, if it is valid. "Ann <ann@example.com>" and `mailto:` links are read too. */
export function toEmail(written: string): string | undefined {
  const address = (/<([^<>]+)>/.exec(written)?.[1] ?? written)
    .trim()
    .toLowerCase()
    .replace(/^mailto:/, '');
  return address.length <= 254 && z.regexes.email.test(address) ? address : undefined;
}

/** An address as a caller said it, such as "john dot doe at g mail dot com". */
export function spokenEmail(said: string): string | undefined {
  const sentence = said.trim().replace(/[.!?]+$/, '');
  const written = toEmail(sentence);
  if (written) return written;
  const words = sentence
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(LEAD_IN, '')
    .replace(ASIDES, ' ')
    .replace(/\bunder score\b/g, 'underscore')
    .replace(/\bfull stop\b/g, 'dot')
    .replace(/\bat (?:sign|symbol|the rate(?: of)?)\b/g, 'at')
    // Recognisers write spelled letters as j-o-h-n or j. o. h. n.
    .replace(/(?<![^\s,])\w(?:-\w){2,}(?![^\s,@])/g, (letters) => letters.replaceAll('-', ' '))
    .replace(/(?<![^\s,])(\w)\.(?= )/g, '$1')
    .split(/[\s,]+/)
    .filter(Boolean);
  const parts = withDigits(words);
  const at = sentence.includes('@') ? -1 : parts.lastIndexOf('at');
  const address = parts.map((word, index) => {
    if (index === at) return '@';
    if (word === 'oh') return /\d/.test(`${parts[index - 1]?.at(-1)}${parts[index + 1]?.[0]}`) ? '0' : 'o';
    // No address starts with a sign, so there it is a name: Dot.
    return (index > 0 && SIGNS.get(word)) || word;
  });
  return toEmail(address.join(''));
}
