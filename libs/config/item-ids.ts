import { isMapping, type Mapping } from './mapping.ts';
import { defaultId } from './sections/booking.ts';

/** A service, a crew, a team or a document, as it is written. */
export type Item = Mapping & { name: string; id?: string };

/** The id that each name has had, by `nameKey`. A name that has only had its default id is left out. */
export type KnownIds = Record<string, string>;

export function isItemList(value: unknown): value is Item[] {
  return Array.isArray(value) && value.every((item) => isMapping(item) && typeof item.name === 'string');
}

export function nameKey(list: string, name: string): string {
  return `${list}/${name.trim().toLowerCase()}`;
}

/** Gives an item with no id the one that its name has had, or else a free one. */
export function identify(list: string, items: Item[], known: KnownIds): Item[] {
  const taken = new Set(items.map(({ id }) => id && String(id)));
  function claim(wish: string): string {
    let id = wish;
    for (let count = 2; taken.has(id); count++) id = `${wish}-${count}`;
    taken.add(id);
    return id;
  }
  // Names that have had an id choose first, so that a newcomer cannot take it.
  const kept = items.map(({ id, name }) => {
    const had = known[nameKey(list, name)];
    return id === undefined ? had && claim(had) : String(id);
  });
  return items.map(({ id: _id, ...item }, at) => ({ id: kept[at] ?? claim(defaultId(item.name.trim())), ...item }));
}
