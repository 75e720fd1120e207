import { z } from 'zod';
import { completed, keysOf, type Settings } from '#libs/config/base.ts';
import { EDITABLE, pathOf } from '#libs/config/editable.ts';
import { isItemList, type KnownIds } from '#libs/config/item-ids.ts';
import { itemsAt, linkCrews, unlinkCrews } from '#libs/config/items.ts';
import { isMapping, type Mapping, mapTexts, mergeOver, type Path, valueAt } from '#libs/config/mapping.ts';
import type { Mistake } from '#libs/config/mistakes.ts';
import { ENV_REFERENCE } from '#libs/config/secret.ts';
import { BadSettings } from '#libs/config/settings.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import { idsByName } from './ids.ts';

const NOT_EDITABLE = 'This is not a setting that can be changed here. Whoever runs Foyer edits the site file.';

// Judging settings compares services with crews and with each other, and holds up the process meanwhile.
const MOST_VALUES = 20_000;
const LONGEST_LIST = 1000;

function mistakeAt(path: Path, message: string): Mistake {
  return { path: z.core.toDotPath(path), message };
}

function fileOnlyKeys(value: unknown, except: string[], path: Path): Path[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => fileOnlyKeys(item, except, [...path, at]));
  return except.filter((name) => isMapping(value) && name in value).map((name) => [...path, name]);
}

function uneditableKeys(patch: Mapping, keys: string[], above: string[] = []): Path[] {
  return Object.entries(patch).flatMap(([name, value]) => {
    const path = [...above, name];
    const key = path.join('.');
    if (name.includes('.')) return [path];
    if (keys.includes(key)) return fileOnlyKeys(value, EDITABLE[key]?.except ?? [], path);
    const isSection = isMapping(value) && keys.some((each) => each.startsWith(`${key}.`));
    return isSection ? uneditableKeys(value, keys, path) : [path];
  });
}

/** `foyer site pull` would write such a text into the site file, where it would be replaced by a secret. */
function newReferences(patch: Settings, current: Settings): Mistake[] {
  const present = new Set<string>();
  mapTexts(current, (text) => {
    present.add(text);
    return text;
  });
  const mistakes: Mistake[] = [];
  mapTexts(patch, (text, path) => {
    const [reference] = (!present.has(text) && storable(text).match(ENV_REFERENCE)) || [];
    if (reference) mistakes.push(mistakeAt(path, `Write this without "${reference}".`));
    return text;
  });
  return mistakes;
}

function countValues(value: unknown): number {
  return typeof value === 'object' && value
    ? Object.values(value).reduce((sum, each) => sum + countValues(each), 1)
    : 1;
}

function refuseTooMuch(wanted: Settings): void {
  const long = keysOf(wanted).find(
    (key) => EDITABLE[key]?.by === 'id' && itemsAt(wanted, pathOf(key)).length > LONGEST_LIST,
  );
  if (long) throw new BadSettings([{ path: long, message: `Give at most ${LONGEST_LIST}.` }]);
  if (countValues(wanted) > MOST_VALUES)
    throw new Failure('too_large', `Settings may hold ${MOST_VALUES} values at most.`);
}

/** The settings that a JSON merge patch asks for. Their values are still to be judged. */
export function patched(current: Settings, patch: Settings, ids: KnownIds): Settings {
  refuseTooMuch(mergeOver(current, patch));
  const mistakes = [
    ...uneditableKeys(patch, keysOf(current)).map((path) => mistakeAt(path, NOT_EDITABLE)),
    ...newReferences(patch, current),
  ];
  if (mistakes.length > 0) throw new BadSettings(mistakes);
  const merged = mapTexts(mergeOver(current, patch), storable) as Settings;
  const wanted = completed(merged, { ...ids, ...idsByName(current) });
  if (!isItemList(valueAt(wanted, pathOf('reception.services')))) return wanted;
  // Crews that were sent may name services either way. Those that were not can only mean the old names.
  const hasCrews = valueAt(patch, pathOf('reception.crews')) !== undefined;
  return unlinkCrews(linkCrews(hasCrews ? linkCrews(wanted) : wanted, current));
}
