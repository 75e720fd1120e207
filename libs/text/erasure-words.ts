// How the console and the command put an erasure's findings to the owner.
import type { Doubtful } from '#libs/contracts/person.ts';

export const LINK_WORDS: Record<Doubtful['link'], string> = {
  their_number: 'someone else used their number',
  shared_number: 'a number that they share',
  spoken_number: 'a number that was only spoken',
  former_number: 'a number that they once had',
  named: 'their name or email came up',
};

/** Such as "1 customer, 3 calls". */
export function countsInWords(counts: Record<string, number>): string {
  const inWords = ([what, count]: [string, number]): string =>
    `${count} ${count === 1 ? what.replace(/s$/, '') : what}`;
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(inWords)
    .join(', ');
}
