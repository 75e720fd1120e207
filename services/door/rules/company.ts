import type { Contact } from '#libs/contracts/identity.ts';
import { PHRASES } from '#libs/language/languages.ts';
import { writtenKey, writtenWords } from '../hearing/names.ts';

const COMPANY_WORDS = new Set(Object.values(PHRASES).flatMap(({ door }) => door.companyWords.split(/\s+/)));

// A digit, an ampersand, a possessive, a leading "The", a web address, or a dotted legal form such as S.A. or L.L.C.
const COMPANY_MARKS = /[\d&@]|['’]s\b|^the\s|\.(?:com|net|org)\b|\s(?:\p{L}\.){2,}$/iu;

function isWithin(one: string, other: string): boolean {
  const words = writtenWords(other);
  return writtenKey(one) === writtenKey(other) || writtenWords(one).every((word) => words.includes(word));
}

/** A company's name is on its van. So is a person's whose company is named after them. */
export function hasCompanyName({ name, company }: Pick<Contact, 'name' | 'company'>): boolean {
  if (company && (isWithin(name, company) || isWithin(company, name))) return true;
  const unremarked = name.replace(/\([^()]*\)/g, '').trim();
  return COMPANY_MARKS.test(unremarked) || writtenWords(name).some((word) => COMPANY_WORDS.has(word));
}
