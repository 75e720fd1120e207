const BETWEEN_SLASHES = /^\/(.+)\/$/s;
const LOCAL_TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d)?$/;

function expressionOf(expected: string): RegExp | undefined {
  const source = BETWEEN_SLASHES.exec(expected)?.[1];
  return source ? new RegExp(source, 'i') : undefined;
}

/** Whether every `/expression/` in it compiles. */
export function isPattern(expected: unknown): boolean {
  if (typeof expected === 'object' && expected !== null) return Object.values(expected).every(isPattern);
  try {
    expressionOf(String(expected));
    return true;
  } catch {
    return false;
  }
}

/** Whether `actual` has all that `expected` names. A list names the first items; an empty one names none at all. */
export function matches(expected: unknown, actual: unknown): boolean {
  if (expected === null || actual === null || actual === undefined) return (expected ?? null) === (actual ?? null);
  if (Array.isArray(expected) && expected.length === 0) return Array.isArray(actual) && actual.length === 0;
  if (typeof expected === 'object')
    return Object.entries(expected).every(([key, value]) => matches(value, (actual as Record<string, unknown>)[key]));
  const [wanted, found] = [String(expected), typeof actual === 'object' ? JSON.stringify(actual) : String(actual)];
  if (LOCAL_TIME.test(wanted)) return found.startsWith(wanted);
  return expressionOf(wanted)?.test(found) ?? found === wanted;
}

/** Whether two lists pair off, in any order, with nothing left over. */
export function pairOff(expected: unknown[], actual: unknown[]): boolean {
  if (expected.length !== actual.length) return false;
  if (expected.length === 0) return true;
  const [first, ...rest] = expected;
  return actual.some((item, at) => matches(first, item) && pairOff(rest, actual.toSpliced(at, 1)));
}

/** Whether `found` has all of `wanted` in order, perhaps with others between. */
export function isSubsequence(wanted: string[], found: string[]): boolean {
  let seen = 0;
  for (const name of found) if (name === wanted[seen]) seen++;
  return seen === wanted.length;
}
