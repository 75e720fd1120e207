import { toOrdinal } from 'n2words/en-US';
import { Failure } from '#libs/contracts/failure.ts';
import { fold } from '#libs/speech/name.ts';
import { streetOf } from '#libs/speech/street.ts';

const KINDS: Record<string, string> = {
  street: 'st',
  avenue: 'ave',
  road: 'rd',
  drive: 'dr',
  lane: 'ln',
  boulevard: 'blvd',
  court: 'ct',
  place: 'pl',
  circle: 'cir',
  terrace: 'ter',
  parkway: 'pkwy',
  highway: 'hwy',
  way: 'way',
  north: 'n',
  south: 's',
  east: 'e',
  west: 'w',
  northeast: 'ne',
  northwest: 'nw',
  southeast: 'se',
  southwest: 'sw',
  saint: 'st',
  apartment: 'apt',
};
const ORDINALS = Array.from({ length: 99 }, (_, at) => toOrdinal(at + 1));
const HOUSE_NUMBER =
  /^(?:\d+[a-z]?|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|hundred)$/;
const GENERIC = new Set(Object.values(KINDS));
const FILLER = new Set(
  'the a on at in my our their is it its that one same usual file address house home property as before last time please'.split(
    ' ',
  ),
);

function wordsOf(text: string): string[] {
  const words =
    fold(text)
      .replace(/(?<=ty) (?=first|second|third|[a-z]+th\b)/g, '-')
      .match(/[a-z]+ty-[a-z]+|[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) =>
    ORDINALS.includes(word)
      ? `${ORDINALS.indexOf(word) + 1}th`
      : Object.hasOwn(KINDS, word)
        ? (KINDS[word] as string)
        : word.replace(/(?<=\d)(?:st|nd|rd)$/, 'th'),
  );
}

function askWhich(addresses: string[]): Failure {
  const streets = [...new Set(addresses.map((address) => streetOf(address) ?? 'one with no street name'))];
  const choice = streets.length < addresses.length ? 'its house number and street' : 'its street';
  const instruction = `Ask which address the work is at. On file: ${streets.join('; ')}. Send ${choice} as address, or a whole new address with house number and town.`;
  return new Failure('invalid', instruction);
}

/** Where the work is: an address on file that the caller's words point to, or else a new one. */
export function chooseAddress(onFile: string[], said: string | undefined): { address: string; isNew: boolean } {
  const words = wordsOf(said ?? '').filter((word) => !FILLER.has(word));
  if (!said || words.length === 0) {
    if (onFile.length > 1) throw askWhich(onFile);
    if (onFile[0]) return { address: onFile[0], isNew: false };
    throw new Failure('invalid', 'Ask for the address of the work, with its town, and send it as address.');
  }
  if (onFile.includes(said)) return { address: said, isNew: false };

  const sameStreet = onFile.filter((address) => {
    const street = wordsOf(streetOf(address) ?? '').filter((word) => !FILLER.has(word));
    const telling = street.filter((word) => !GENERIC.has(word));
    return (telling.length > 0 ? telling : street).some((word) => words.includes(word));
  });
  const fitting = sameStreet.filter((address) => words.every((word) => wordsOf(address).includes(word)));
  const [shortest] = fitting.toSorted((a, b) => a.length - b.length);
  // Two spellings of one address are one choice.
  if (shortest && fitting.every((address) => wordsOf(address).join() === wordsOf(shortest).join())) {
    return { address: shortest, isNew: false };
  }
  if (shortest) throw askWhich(fitting);
  // "The Oak Street rental" is no address that a crew could find.
  if (sameStreet.length > 0 && !words.some((word) => HOUSE_NUMBER.test(word))) throw askWhich(onFile);
  return { address: said, isNew: true };
}
