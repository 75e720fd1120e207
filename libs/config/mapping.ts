// Site files and settings as they are written, before the schema has judged them.

export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>((parent, key) => (parent as Mapping | undefined)?.[key as string], root);
}

/** A copy with one value replaced. With no value, the key is left out. */
export function withValueAt(root: Mapping, [key = '', ...deeper]: string[], value: unknown): Mapping {
  const inner = deeper.length > 0 ? withValueAt((root[key] ?? {}) as Mapping, deeper, value) : value;
  const copy = { ...root, [key]: inner };
  if (inner === undefined) delete copy[key];
  return copy;
}

// A day that is left out of a week is closed, and must not be filled in from below.
const GIVEN_WHOLE = ['hours', 'calling_hours'];

/** Lays one mapping over another, key by key. Lists and hours are replaced whole. */
export function mergeOver(below: Mapping, above: Mapping): Mapping {
  const merged = { ...below, ...above };
  for (const [key, inherited] of Object.entries(below)) {
    const value = above[key];
    if (isMapping(inherited) && isMapping(value) && !GIVEN_WHOLE.includes(key)) {
      merged[key] = mergeOver(inherited, value);
    }
  }
  return merged;
}

export type Path = (string | number)[];

/** A copy in which each text has been through `change`. A key with no value counts as left out. */
export function mapTexts(value: unknown, change: (text: string, path: Path) => string, path: Path = []): unknown {
  if (Array.isArray(value)) return value.map((item, at) => mapTexts(item, change, [...path, at]));
  if (!isMapping(value)) return typeof value === 'string' ? change(value, path) : value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, mapTexts(item, change, [...path, key])]));
}
