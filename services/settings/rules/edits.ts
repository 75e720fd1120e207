import { isDeepStrictEqual } from 'node:util';
import { differenceOf } from '#libs/config/differences.ts';
import { EDITABLE } from '#libs/config/editable.ts';
import { heldByFile, itemsInForce, ownersOwn } from '#libs/config/edits.ts';
import { type Items, isOrder, orderOf } from '#libs/config/items.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Edit } from '#libs/contracts/settings.ts';

export interface ItemChange {
  item: string;
  before?: unknown;
  after?: unknown;
  /** The owner had not edited it before. */
  was_the_files: boolean;
}

export interface Editing {
  edits: Edit[];
  steps: ItemChange[];
}

/** The edits that put `wanted` in force. Only an item that differs from what is in force becomes the owner's. */
export function editsFor(inFile: Items, earlier: Edit[], wanted: Items, author: Pick<Edit, 'by' | 'at'>): Editing {
  const current = itemsInForce(inFile, earlier);
  const edits = new Map(earlier.map((edit) => [edit.item, edit]));
  const own = new Set(ownersOwn(inFile, earlier).map(({ item }) => item));
  const steps: ItemChange[] = [];

  function set(item: string, before: unknown, after: unknown): void {
    if (isDeepStrictEqual(before, after)) return;
    steps.push({ item, before, after, was_the_files: !own.has(item) });
    const file = inFile.get(item);
    if (isDeepStrictEqual(after, file)) edits.delete(item);
    else edits.set(item, { item, value: after, file, ...author });
  }

  const items = [...new Set([...current.keys(), ...wanted.keys()])];
  for (const item of items) if (!isOrder(item)) set(item, current.get(item), wanted.get(item));
  // Adding at the end of a list, or removing from it, leaves its order the file's.
  const edited = itemsInForce(inFile, [...edits.values()]);
  const ordered = items.filter((item) => isOrder(item) && !EDITABLE[item]?.unordered);
  for (const key of ordered) set(key, orderOf(edited, key), orderOf(wanted, key));
  return { edits: [...edits.values()], steps };
}

/** What would be in force without an earlier change. */
export function undone(inFile: Items, edits: Edit[], steps: ItemChange[]): Items {
  const items = itemsInForce(inFile, edits);
  const own = new Set(ownersOwn(inFile, edits).map(({ item }) => item));
  for (const { item, before, after, was_the_files } of steps) {
    if (!isOrder(item) && !isDeepStrictEqual(items.get(item), after)) {
      const { label } = differenceOf(item, before, after);
      throw new Failure('conflict', `"${label}" has changed again since. Undo the later change first, or edit it.`);
    }
    items.set(item, was_the_files && own.has(item) ? inFile.get(item) : before);
  }
  return items;
}

/** Marks the edits that the file has taken over, and drops those that it has since moved on from. */
export function afterFileChange(inFile: Items, edits: Edit[]): Edit[] {
  const isHeld = heldByFile(inFile, edits);
  return edits.flatMap((edit) => {
    if (isHeld(edit)) return [{ ...edit, pulled: true }];
    return edit.pulled ? [] : [edit];
  });
}
