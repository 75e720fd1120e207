const REGULAR = /^\/(.+)\/$/s;
const LOCAL_TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d)?$/;

function expressionOf(expected: string): RegExp | undefined {
  const source = REGULAR.exec(expected)?.[1];
  return source ? new RegExp(source, 'i') : undefined;
}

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
  return expressionOf(wanted)?.test(found) ?? (LOCAL_TIME.test(wanted) ? found.startsWith(wanted) : found === wanted);
}

/** Whether two lists pair off, in any order, with nothing left over. */
export function pairOff([first, ...rest]: unknown[], actual: unknown[]): boolean {
  if (first === undefined || actual.length !== rest.length + 1) return first === undefined && actual.length === 0;
  const without = (at: number): unknown[] => actual.filter((_, other) => other !== at);
  return actual.some((item, at) => matches(first, item) && pairOff(rest, without(at)));
}

export function isSubsequence(wanted: string[], found: string[]): boolean {
  return found.reduce((seen, name) => seen + Number(name === wanted[seen]), 0) === wanted.length;
}
