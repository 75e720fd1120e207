import { remembered } from '#libs/cache/remembered.ts';
import type { WrittenPerson } from '#libs/contracts/import.ts';
import { nameKey } from '#libs/speech/name.ts';
import { callerIds, type Details, NO_DETAILS, searchable } from '../rules/customer.ts';

/** A person as one of the owner's files describes them. */
export type Entry = Details & { name: string };

/** A name, number or email that this many customers share does not say which of them is meant. */
export const CROWD = 10;

const NOBODY: Entry = { name: '', ...NO_DETAILS };

/** Each step of an import asks for a name's key again. */
export const keyOfName = remembered(nameKey);

export function entryOf(person: WrittenPerson, notes: string | null = null): Entry {
  return { ...NOBODY, ...person, notes };
}

export function contactsOf(person: Details): string[] {
  return person.email ? [...callerIds(person), person.email] : callerIds(person);
}

function emailsOf({ email, other_emails }: Details): string[] {
  return email ? [email, ...other_emails] : other_emails;
}

function isMr(name: string): boolean | undefined {
  const title = /^(mr|mrs|ms|miss)\b/i.exec(name)?.[1];
  return title ? title.length === 2 && /r/i.test(title) : undefined;
}

/** Callers leave out a middle name, so it is kept in the notes and not in the name. */
export const MIDDLE_NAME = 'Middle name: ';

function middleNameOf({ notes }: Entry): string {
  return searchable(notes?.split(MIDDLE_NAME)[1]?.split('\n')[0] ?? '');
}

/** Whether two of one name are two people: Mr and Mrs, or a middle name, an email, a mobile or a company each. */
export function toldApart(one: Entry, other: Entry): boolean {
  const differ = <Value>(a: Value | null | undefined, b: typeof a): boolean => a != null && b != null && a !== b;
  if (differ(isMr(one.name), isMr(other.name))) return true;
  const [middle, otherMiddle] = [middleNameOf(one), middleNameOf(other)];
  if (!middle.startsWith(otherMiddle) && !otherMiddle.startsWith(middle)) return true;
  const [emails, others] = [emailsOf(one), emailsOf(other)];
  if (emails.length > 0 && others.length > 0) return !emails.some((email) => others.includes(email));
  if (one.mobile && other.mobile) return !other.phones.includes(one.mobile);
  return differ(one.company && searchable(one.company), other.company && searchable(other.company));
}
