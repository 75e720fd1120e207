import { type Rewrite, rewrite } from './rewrite.ts';

const PARTICLES = new Set('van von der den de del della di da du la le ter ten bin al dos das y and of the'.split(' '));
const CAPITALS = new Set('ii iii iv llc llp hoa dds md usa'.split(' '));
const TITLES = new Set('mr mrs ms miss mx dr prof rev sir'.split(' '));

// The first letter, and those after a hyphen, O', D', L' or Mc.
const INITIALS = /(?<![\p{L}\p{M}\d'’])\p{L}|(?<=(?<!\p{L})[odl]['’]|(?<!\p{L})mc)\p{L}(?=\p{L})/gu;
// "S-M-I-T-H", or four letters and more with spaces: "J R R" are initials.
const SPELLED = /(?<![^\s,])\p{L}(?:-\p{L}){2,}(?![^\s,.])|(?<![^\s,])\p{L}(?: \p{L}){3,}(?![^\s,.])/gu;

function capitalise(word: string): string {
  return word.replace(INITIALS, (letter) => letter.toUpperCase()).normalize();
}

/**
 * A name in proper case. Case that someone chose is kept: McDonald, DeShawn and "ABC Roofing" stay as they are,
 * while "JOSÉ O'BRIEN" and "mary mcdonald" are put right.
 */
export function properName(...parts: string[]): string {
  const words = parts
    .flatMap((part) => (part === part.toUpperCase() ? part.toLowerCase() : part).normalize().split(/[\s\p{Cc}]+/u))
    .filter(Boolean);
  return words
    .map((word, at) => {
      // A recogniser's Mcdonald and O'brien are nobody's choice.
      if (/^(?:Mc|O['’])\p{Ll}+$/u.test(word)) return capitalise(word.toLowerCase());
      if (word !== word.toLowerCase()) return word;
      if (at > 0 && CAPITALS.has(word)) return word.toUpperCase();
      return at > 0 && at < words.length - 1 && PARTICLES.has(word) ? word : capitalise(word);
    })
    .join(' ');
}

/** A name as a caller gave it: without "my name is", and with spelled words such as "S-M-I-T-H" joined. */
export function spokenName(said: string): string {
  const joined = said
    .replace(/^(?:(?:hi|hello|yes|yeah|um|uh), )+/i, '')
    .replace(/^(?:(?:hi|hello|yes|yeah) )?(?:my name(?: is|['’]s)|this is|it['’]s|i['’]m|i am) /i, '')
    .replace(/(?<=\p{L}{4}|-\p{L})\.$/u, '')
    .replace(SPELLED, (letters) => letters.replace(/[- ]/g, '').toLowerCase());
  // "Ann Smith, S-M-I-T-H" says one word twice.
  const once = joined.replace(/(?<!\S)(\p{L}+),? (?=(\p{Ll}+))/gu, (before, heard: string, next: string) =>
    !said.includes(before + next) && soundKey(heard.toLowerCase()) === soundKey(next) ? '' : before,
  );
  return properName(once);
}

/** Lower case without accents, for comparing and searching. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** Whether a word is one such as Mrs or Dr. */
export function isTitle(word: string): boolean {
  return TITLES.has(word.toLowerCase().replace(/\.$/, ''));
}

/** The words of a name without case, accents, punctuation or a title. "Smith, Dr. José" gives jose, smith. */
export function nameWords(name: string): string[] {
  const ordered = fold(name).replace(/^([^,]+),(?!\s*(?:jr|sr|i+|iv|inc|llc|ltd|md)\b)([^,]+)$/, '$2 $1');
  const words = ordered.replace(/['’]/g, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [ordered];
  return words.length > 1 && isTitle(words[0] as string) ? words.slice(1) : words;
}

/** The same for every way of writing one spelling of a name. */
export function nameKey(name: string): string {
  return nameWords(name).join('');
}

const SPELLINGS: Rewrite[] = [
  [/^(?:sean|shaun)$/, 'shawn'],
  [/^steph(?=en$)/, 'stev'],
  [/^mac/, 'mc'],
  [/^g(?=e)/, 'j'],
  [/ph/g, 'f'],
  [/ch(?=[rl])|ck|c(?![ehiy])/g, 'k'],
  [/(?<![cst])(?<=.)h(?![aeiouy])|(?<=^w)h/g, ''],
  [/(?:e?y|ie|ee)$|y/g, 'i'],
  [/ae/g, 'e'],
  [/z/g, 's'],
  [/(?<=nn|[rw]k?)e$/, ''],
  [/(\p{L})\1/gu, '$1'],
];

/**
 * The same for spellings that sound alike, such as Jon and John. It keeps vowels, which Metaphone drops:
 * John and Joan may well share a phone.
 */
export function soundKey(word: string): string {
  return rewrite(word, SPELLINGS);
}
