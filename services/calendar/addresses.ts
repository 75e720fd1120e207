import { Failure } from '#libs/contracts/failure.ts';
import { fold } from '#libs/speech/name.ts';
import { withNumerals } from '#libs/speech/numerals.ts';
import { streetOf } from '#libs/speech/street.ts';

const ABBREVIATIONS = `street st, saint st, avenue ave, road rd, drive dr, lane ln, boulevard blvd, court ct, place pl,
  circle cir, terrace ter, parkway pkwy, highway hwy, way way, apartment apt, north n, south s, east e, west w,
  northeast ne, northwest nw, southeast se, southwest sw`
  .split(/,\s+/)
  .map((pair) => pair.split(' ') as [string, string]);
const GENERIC = new Set(ABBREVIATIONS.map(([, short]) => short));
const FILLER = new Set(
  'the a on at in my our their is it its that same usual file address house home property as before last time please you have already use existing current place always'.split(
    ' ',
  ),
);

/** The words that tell one address from another, each in one spelling. */
function wordsOf(text: string): string[] {
  const words =
    withNumerals(
      fold(text)
        .replaceAll('-', ' ')
        .replace(/\b(?:the|that|same|usual) one\b|(?<!ty) one\W*$/g, ''),
    ).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .map((word) => ABBREVIATIONS.find(([long]) => long === word)?.[1] ?? word)
    .filter((word) => !FILLER.has(word));
}

function askWhich(addresses: string[]): Failure {
  const streets = [...new Set(addresses.map((address) => streetOf(address) ?? 'one with no street name'))];
  const choice = streets.length < addresses.length ? 'its house number and street' : 'its street';
  const instruction = `Ask which address the work is at. On file: ${streets.join('; ')}. Send ${choice} as address, or a whole new address with house number and town.`;
  return new Failure('invalid', instruction);
}

function askForNew(): Failure {
  return new Failure(
    'invalid',
    'Ask for the address of the work, with its house number and town, and send it as address.',
  );
}

/** Where the work is: an address on file that the caller's words point to, or else a new one. */
export function chooseAddress(onFile: string[], said: string | undefined): { address: string; isNew: boolean } {
  const words = wordsOf(said ?? '');
  if (!said || words.length === 0) {
    if (onFile.length > 1) throw askWhich(onFile);
    if (onFile[0]) return { address: onFile[0], isNew: false };
    throw askForNew();
  }
  if (onFile.includes(said)) return { address: said, isNew: false };

  const sameStreet = onFile.filter((address) => {
    const street = wordsOf(streetOf(address) ?? '');
    const telling = street.filter((word) => !GENERIC.has(word));
    return (telling.length > 0 ? telling : street).some((word) => words.includes(word));
  });
  const fitting = sameStreet.filter((address) => words.every((word) => wordsOf(address).includes(word)));
  // Two spellings of one address are one choice.
  if (new Set(fitting.map((address) => wordsOf(address).join())).size > 1) throw askWhich(fitting);
  if (fitting[0]) return { address: fitting[0], isNew: false };
  // "The Oak Street rental" and "my office" are not addresses that a crew could find.
  const isVague = !words.some((word) => /^\d+[a-z]?$/.test(word)) && (sameStreet.length > 0 || words.length < 3);
  if (isVague) throw onFile.length > 0 ? askWhich(onFile) : askForNew();
  return { address: said, isNew: true };
}
