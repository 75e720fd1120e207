import { distance } from 'fastest-levenshtein';

const SHORT_WORD = 5;

export function withinOneEdit(a: string, b: string): boolean {
  // One edit cannot change both ends, which spares nearly every comparison.
  return Math.abs(a.length - b.length) <= 1 && (a[0] === b[0] || a.at(-1) === b.at(-1)) && distance(a, b) <= 1;
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

/** No edit for a short word or in a number, and one otherwise. */
export function sameWord(heard: string, stored: string): boolean {
  if (stored.length <= SHORT_WORD) return heard === stored;
  return withinOneEdit(heard, stored) && digitsOf(heard) === digitsOf(stored);
}
