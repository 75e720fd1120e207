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
// Without a comma, "so" and "ok" may begin the address itself.
const OPENER = /^(?:(?:yes|yeah|yep|sure|okay),? |(?:so|ok|well|oh), )+/;
const CLOSER = /,? (?:thanks|thank you)$/;
// A second choice, or a remark on spelling, would be run into an address that looks valid.
const REMARK =
  /\b(?:dot \w+|\w\.\w+),? (?:or|not) .*(?:@|\bat\b)|\bwith (?:an?|two|one|no|double) |\b(?:spelled|spelt|i mean)\b/;
const ASIDES =
  /\b(?:all )?(?:one word|lower ?case|no spaces?)\b|\b(?:capital|uh|um|please)\b(?= |$)|\b(?:as in|like in) \w+|(?<=\b([a-z]) )for \1\w+|\bthe (?:letter|number)s? /g;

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
  if (REMARK.test(sentence.toLowerCase())) return undefined;
  const words = sentence
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(LEAD_IN, '')
    .replace(OPENER, '')
    .replace(CLOSER, '')
    .replace(ASIDES, ' ')
    .replace(/(?<=\bat )(?:at|a t) (?:and|&) t\b/, 'att')
    // A year, where a phone number would go on with another digit.
    .replace(/\btwo thousand (?=one|two|three|four|five|six|seven|eight|nine)/, 'two thousand and ')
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
