import { z } from 'zod';
import { withDigits } from './digits.ts';
import { fold } from './name.ts';
import { type Rewrite, rewrite } from './rewrite.ts';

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
const LEAD_IN = /^.*\b(?:(?:e-?mail|address|it|that)(?: is| would be|['’]s|:)|(?:me|us) at|send (?:it|that) to) /;
// "Yes" begins the address itself only in "yes dot kim" or "yes at". The last group need their comma: "hi tech at".
const OPENER =
  /^(?:(?:yes|yeah|yep|sure|okay|alright|uh|um|i think|my e-?mail)(?:, | (?!dot |at ))|(?:and|well|oh|right|so|ok|hi|hello), )+/;
const CLOSER = /(?:,? (?:thanks|thank you|please|okay|is my e-?mail(?: address)?))+$/;
// These may open the sentence or the address. The caller is asked to spell it.
const DOUBTFUL_OPENER = /^(?:so|ok|and|well|oh(?= \w{3})|right|like|use|try|just) (?!dot |at )/;
const BEFORE_WRITTEN = /^(?:(?:so|ok|hi|hello|and|well|oh|right|like|use|try|just),? )+(?=\S\S+@)/;
// A second choice, a remark on spelling or words after the end would be run into an address that looks valid.
const REMARKS = [
  /\b(?:dot \w+|\w\.\w+),? (?:or|not) .*(?:@|\bat\b)/,
  /\bwith (?:an?|two|one|no|double) |\b(?:spelled|spelt|i mean)\b/,
];
const AFTER_THE_END = /(?:\.|\bdot )(?:com|net|org|edu|gov),? +(?!.*(?:\.|\bdot\b|@|\bat\b))\w/;
const ASIDES =
  /\b(?:all )?(?:one word|lower ?case|no spaces?)\b|\b(?:capital|uh|um|please)\b(?= |$)|\b(?:as in|like in) \w+|(?<=\b([a-z]) )for \1\w+|\bthe (?:letter|number)s? /g;

const RESPELLINGS: Rewrite[] = [
  [/\bdouble[ -](?:u|you)\b/g, 'w'],
  [/\bdouble oh\b/g, 'oh oh'],
  [/(?<=\bat )(?:at|a t) (?:and|&) t\b/g, 'att'],
  // A year, where a phone number would go on with another digit.
  [/\btwo thousand (?=one|two|three|four|five|six|seven|eight|nine)/g, 'two thousand and '],
  [/\bunder score\b/g, 'underscore'],
  [/\bfull stop\b/g, 'dot'],
  [/\bat (?:sign|symbol|the rate(?: of)?)\b/g, 'at'],
  // Recognisers write spelled letters as j. o. h. n.
  [/(?<![^\s,])(\w)\.(?= )/g, '$1'],
];
const HYPHENED_LETTERS = /(?<![^\s,])\w(?:-\w){2,}(?![^\s,@])/g;

/** A written address in lower case, if it is valid. "Ann <ann@example.com>" and `mailto:` links are read too. */
export function toEmail(written: string): string | undefined {
  const address = (/<([^<>]+)>/.exec(written)?.[1] ?? written)
    .trim()
    .toLowerCase()
    .replace(/^mailto:/, '');
  return address.length <= 254 && z.regexes.email.test(address) ? address : undefined;
}

/** The words of a sentence that make up the address, unless that cannot be told. */
function addressIn(sentence: string): string | undefined {
  if (REMARKS.some((remark) => remark.test(sentence))) return undefined;
  const bare = [LEAD_IN, OPENER, BEFORE_WRITTEN, CLOSER].reduce((text, words) => text.replace(words, ''), sentence);
  const address = bare.replace(ASIDES, ' ').replace(HYPHENED_LETTERS, (letters) => letters.replaceAll('-', ' '));
  return DOUBTFUL_OPENER.test(address) || AFTER_THE_END.test(address) ? undefined : address;
}

/** "Oh" is a zero beside a digit, and else a letter. */
function readOh(words: string[], at: number): string {
  const before = words.slice(0, at).findLast((word) => word !== 'oh') ?? '';
  const after = words.slice(at).find((word) => word !== 'oh') ?? '';
  return /\d$/.test(before) || /^\d/.test(after) ? '0' : 'o';
}

/** An address as a caller said it, such as "john dot doe at g mail dot com". */
export function spokenEmail(said: string): string | undefined {
  const sentence = said.trim().replace(/[.!?]+$/, '');
  const written = toEmail(sentence);
  if (written) return written;
  const address = addressIn(fold(sentence));
  if (!address) return undefined;
  const words = withDigits(rewrite(address, RESPELLINGS).match(/[^\s,]+/g) ?? []);
  const atSign = address.includes('@') ? -1 : words.lastIndexOf('at');
  const parts = words.map((word, at) => {
    if (at === atSign) return '@';
    if (word === 'oh') return readOh(words, at);
    // No address starts with a sign, so there it is a name: Dot.
    return (at > 0 && SIGNS.get(word)) || word;
  });
  return toEmail(parts.join(''));
}
