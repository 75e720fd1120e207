import { hash, timingSafeEqual } from 'node:crypto';

/** Compares in constant time. Hashing first hides the lengths too. */
export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}
