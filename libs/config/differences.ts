import { isDeepStrictEqual } from 'node:util';
import type { Difference } from '#libs/contracts/settings.ts';
import { shorten } from '#libs/text/shorten.ts';
import { EDITABLE } from './editable.ts';
import type { Item } from './item-ids.ts';
import { isOrder, keyOf } from './items.ts';
import { isMapping } from './mapping.ts';

const LONGEST_VALUE = 80;

/** A value on one line. */
export function inWords(value: unknown): string {
  if (value === undefined) return 'not set';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(inWords).join(', ') || 'none';
  if (!isMapping(value)) return String(value).replace(/\s+/g, ' ');
  const parts = Object.entries(value).map(([key, each]) => `${key === 'id' ? '' : `${key} `}${inWords(each)}`);
  return parts.join('; ') || 'none';
}

function fromTo(before: unknown, after: unknown): string {
  return [before, after].map((value) => shorten(inWords(value), LONGEST_VALUE)).join(' → ');
}

function summaryOf(item: string, before: unknown, after: unknown): string {
  if (isOrder(item)) return 'Put in another order';
  if (item !== keyOf(item) && !(before && after)) return after ? 'Added' : 'Removed';
  if (!isMapping(before) || !isMapping(after) || item.endsWith('hours')) return fromTo(before, after);
  const changed = Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const describe = (key: string): string =>
    key === 'text' ? 'Rewritten' : `${key.replaceAll('_', ' ')}: ${fromTo(before[key], after[key])}`;
  return changed.map(describe).join('\n');
}

/** How an item differs, in the owner's words. */
export function differenceOf(item: string, before: unknown, after: unknown): Difference {
  const label = EDITABLE[keyOf(item)]?.label ?? item;
  const name = item !== keyOf(item) && ((after ?? before) as Item | undefined)?.name;
  return { item, label: name ? `${label}: ${name}` : label, summary: summaryOf(item, before, after) };
}
