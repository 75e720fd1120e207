import { withAddresses } from '#libs/address/book.ts';
import { addressWords, coversAddress, houseNumberOf, isHouseNumber, streetOf } from '#libs/address/compare.ts';
import { DIRECTIONS, STREET_KINDS } from '#libs/address/place-words.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { lacksStreet } from './area/locate.ts';

const FILLER = new Set(
  `the a on at in my our their is it its that same usual file address house home property as before last time please you
  have already use existing current always`.split(/\s+/),
);
// "The one on Oak" and "the usual place" hold neither a number nor a kind of street.
const STAND_IN = /\b(?:the|that|same|usual|my|our) (?:one|place)\b|(?<!ty) one\W*$/gi;

/** The words that tell one address from another. */
function tellingWords(text: string): string[] {
  return addressWords(text.replace(STAND_IN, '')).filter((word) => !FILLER.has(word));
}

function namesStreet(words: string[], address: string): boolean {
  const street = tellingWords(streetOf(address) ?? '');
  const name = street.filter((word) => !STREET_KINDS.has(word) && !DIRECTIONS.has(word));
  return (name.length > 0 ? name : street).some((word) => words.includes(word));
}

/** Whether the words are all from an address. In "14 Oak St" the number is the house's, so it is not an apartment's. */
function areFrom(words: string[], address: string): boolean {
  const all = tellingWords(address);
  const isSameHouse = !isHouseNumber(words[0]) || words[0] === houseNumberOf(address);
  return isSameHouse && words.every((word) => all.includes(word));
}

export function isSamePlace({ address }: { address: string | null }, other: string | null | undefined): boolean {
  return !address || !other || address === other || coversAddress(address, other) || coversAddress(other, address);
}

/** Whether all that a caller said of an address is true of this one, which may lack its town. */
export function isAt({ address }: { address: string | null }, said: string): boolean {
  if (!address) return false;
  const words = tellingWords(said);
  const [street = said] = said.split(',');
  return (
    isSamePlace({ address }, said) || coversAddress(street, address) || (words.length > 0 && areFrom(words, address))
  );
}

function askWhich(addresses: string[], discreet: boolean): Failure {
  if (discreet) return askForNew();
  const streets = [...new Set(addresses.map((address) => streetOf(address) ?? 'one with no street name'))];
  const choice = streets.length < addresses.length ? 'its house number and street' : 'its street';
  const instruction = `Ask which address the work is at. On file: ${streets.join('; ')}. Send ${choice} as address, or a whole new address with house number, street and town.`;
  return new Failure('invalid', instruction);
}

function askForNew(): Failure {
  return new Failure(
    'invalid',
    'Ask for the address of the work, with its house number, street and town, and send it as address.',
  );
}

/** Where the work is: an address on file that the caller's words point to, or else a new one. A `discreet` refusal names no street. */
export function chooseAddress(
  stored: string[],
  said: string | undefined,
  { discreet = false } = {},
): { address: string; isNew: boolean } {
  const onFile = withAddresses([], stored);
  const words = tellingWords(said ?? '');
  if (!said || words.length === 0) {
    if (onFile.length > 1) throw askWhich(onFile, discreet);
    if (onFile[0]) return { address: onFile[0], isNew: false };
    throw askForNew();
  }
  const same = onFile.filter((address) => coversAddress(address, said));
  if (same[0] && same.length === 1) return { address: same[0], isNew: false };

  const sameStreet = onFile.filter((address) => namesStreet(words, address));
  const fitting = same.length > 0 ? same : sameStreet.filter((address) => areFrom(words, address));
  if (fitting.length > 1) throw askWhich(fitting, discreet);
  if (fitting[0]) return { address: fitting[0], isNew: false };
  // "The Oak Street rental" and "my office" are not addresses that a crew could find.
  const isVague = lacksStreet(said) || (!words.some(isHouseNumber) && (sameStreet.length > 0 || words.length < 3));
  if (isVague) throw onFile.length > 0 ? askWhich(onFile, discreet) : askForNew();
  return { address: said, isNew: true };
}
