import { LRUCache } from 'lru-cache';
import { withNumerals } from '#libs/speech/numerals.ts';
import { DIRECTIONS, NICKNAMES, STATE_CODES, STREET_FORMS, STREET_KINDS } from './place-words.ts';
import { isNumberWord, takeApart, UNIT, wordsOf } from './words.ts';

const SHORT_FORMS = new Map([...STREET_FORMS, ['apartment', 'apt']]);
const LONGEST_NAME = 5;
const LONGEST_STATE = 3;

const plain = (word = ''): string => word.toLowerCase().replace(/\.$/, '');

/** How many of the words make up a street: up to its kind, such as Ave, and a direction after that. */
function streetLength(words: string[]): number | undefined {
  const isKind = (word: string): boolean => STREET_KINDS.has(word) || word === 'close' || word === 'crescent';
  const kind = words.findIndex((word, at) => at > 0 && isKind(plain(word)));
  if (kind < 0) return undefined;
  return kind + (DIRECTIONS.has(plain(words[kind + 1])) ? 2 : 1);
}

function isNumber(word: string): boolean {
  return /\d/.test(word)
    ? !/^\d+(?:st|nd|rd|th)$/i.test(word)
    : wordsOf(word).some(isNumberWord) && wordsOf(word).every(isNumberWord) && word.length > 1;
}

/** The street's name alone, which is all of an address that a caller known only by caller id may hear. */
export function streetOf(address: string): string | undefined {
  const lines = address
    .replace(UNIT, ' ')
    .split(/[,\n]/)
    .map((line) => line.split(/\s+/).filter((word) => word && !isNumber(word)));
  const words = lines.slice(0, 2).find(streetLength) ?? lines.find((line) => line.length > 0) ?? [];
  return words.slice(0, streetLength(words) ?? LONGEST_NAME).join(' ') || undefined;
}

function inOneSpelling(words: string[]): string[] {
  return (withNumerals(words.join(' ')).match(/\S+/g) ?? []).map((word) => SHORT_FORMS.get(word) ?? word);
}

/** The words of an address, each in one spelling: "Twelve Oak Street" and "12 oak st." give the same. */
export function addressWords(text: string): string[] {
  return inOneSpelling(wordsOf(text)).filter((word) => word !== ',');
}

export function isHouseNumber(word = ''): boolean {
  return /^\d+[a-z]?$/.test(word);
}

export function houseNumberOf(address: string): string | undefined {
  return addressWords(address.replace(UNIT, ' ')).find(isHouseNumber);
}

interface Parts {
  /** With its house number and unit. */
  street: string;
  town: string;
  state?: string;
  zip?: string;
}

function nameOf(words: string[]): string {
  const name = words.join('');
  return NICKNAMES.get(name) ?? name;
}

function townAndState(words: string[]): Pick<Parts, 'town' | 'state'> {
  // A state's name with nothing before it is a town's, as New York is.
  for (let at = Math.max(1, words.length - LONGEST_STATE); at < words.length; at++) {
    const name = nameOf(words.slice(at));
    const state = STATE_CODES.get(name) ?? [...STATE_CODES.values()].find((code) => code === name);
    if (state) return { town: nameOf(words.slice(0, at)), state };
  }
  return { town: nameOf(words) };
}

function partsOf(address: string): Parts {
  const { words, units, zip } = takeApart(address);
  const all = inOneSpelling(words);
  const line = all.includes(',') ? all.slice(0, all.indexOf(',')) : all;
  const length = streetLength(line) ?? line.length;
  const place = all.slice(length).filter((word) => word !== ',');
  return { street: [...line.slice(0, length), '#', ...units].join(' '), zip, ...townAndState(place) };
}

// Taking an address apart is slow, and an import meets all of a landlord's in each batch.
const knownParts = new LRUCache<string, Parts>({ max: 12_000, memoMethod: (address) => partsOf(address) });

/** Whether an address is another one, written as fully or more so. "12 Oak St" alone could be in any town. */
export function coversAddress(address: string, other: string): boolean {
  if (address === other) return true;
  const [full, short] = [knownParts.memo(address), knownParts.memo(other)];
  const isSameTown = full.town === short.town || (!short.town && !!short.zip);
  const agrees = (part: 'state' | 'zip'): boolean => !short[part] || short[part] === full[part];
  return full.street === short.street && isSameTown && agrees('state') && agrees('zip');
}

/** The same for every spelling of one house and unit, in whichever town. */
export function streetKey(address: string): string {
  return knownParts.memo(address).street;
}
