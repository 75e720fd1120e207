import { isDeepStrictEqual } from 'node:util';
import type { Edit, OwnerEdits } from '#libs/contracts/settings.ts';
import type { Settings } from './base.ts';
import { type Items, isOrder, itemsOf, keyOf, orderOf, settingsOf } from './items.ts';
import { withSettings } from './settings.ts';
import type { Site } from './site.ts';

/** An edit that was pulled into the file serves only a process that has not yet read the new file. */
function applies({ item, file, pulled }: Edit, inFile: Items): boolean {
  return inFile.has(keyOf(item)) && (!pulled || isDeepStrictEqual(inFile.get(item), file));
}

export function itemsInForce(inFile: Items, edits: Edit[]): Items {
  const applying = edits.filter((edit) => applies(edit, inFile));
  return new Map([...inFile, ...applying.map(({ item, value }) => [item, value] as const)]);
}

export function settingsInForce(file: Settings, edits: Edit[]): Settings {
  return settingsOf(itemsInForce(itemsOf(file), edits), file);
}

/** Gives the test of whether the file says the same as one of these edits. */
export function heldByFile(inFile: Items, edits: Edit[]): (edit: Edit) => boolean {
  const items = itemsInForce(inFile, edits);
  // An order may name items that have gone since, or lack some that have come.
  return ({ item, value }) =>
    isDeepStrictEqual(inFile.get(item), isOrder(item) && inFile.has(item) ? orderOf(items, item) : value);
}

/** The edits that the file does not hold too. */
export function ownersOwn(inFile: Items, edits: Edit[]): Edit[] {
  const isHeld = heldByFile(inFile, edits);
  return edits.filter((edit) => !edit.pulled && applies(edit, inFile) && !isHeld(edit));
}

/** The edits whose item the file has changed since. The owner's value stays in force. */
export function conflictsOf(inFile: Items, edits: Edit[]): Edit[] {
  return ownersOwn(inFile, edits).filter(
    ({ item, file }) => !isOrder(item) && !isDeepStrictEqual(inFile.get(item), file),
  );
}

/** The site in force. It throws `BadSettings` if the edits do not fit the files. */
export function withEdits(site: Site, { edits, ids }: OwnerEdits): Site {
  if (edits.length === 0 && Object.keys(ids).length === 0) return site;
  const base = site.base.remembering(ids);
  return withSettings({ ...site, base }, settingsInForce(base.settings(), edits));
}
