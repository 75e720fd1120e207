// Settings taken apart into the items that the owner and the file may each change.

import { keysOf, type Settings } from './base.ts';
import { EDITABLE, pathOf } from './editable.ts';
import { type Item, isItemList } from './item-ids.ts';
import { valueAt, withValueAt } from './mapping.ts';

/** Values by item. A list's own key holds the order of its items, each of which is under `<key>/<id>`. */
export type Items = Map<string, unknown>;

const SERVICES = pathOf('reception.services');
const CREWS = pathOf('reception.crews');

export function keyOf(item: string): string {
  return item.split('/', 1)[0] as string;
}

export function isOrder(item: string): boolean {
  return !!EDITABLE[item]?.by;
}

export function itemsAt(settings: Settings, path: string[]): Item[] {
  const list = valueAt(settings, path);
  return isItemList(list) ? list : [];
}

function mapCrewServices(settings: Settings, change: (service: unknown) => unknown[]): Settings {
  const crews = itemsAt(settings, CREWS).map((crew) =>
    Array.isArray(crew.services) ? { ...crew, services: crew.services.flatMap(change) } : crew,
  );
  return crews.length > 0 ? withValueAt(settings, CREWS, crews) : settings;
}

/** Has crews point to their services by id, so that a rename leaves them as they are. An unknown name stays a name. */
export function linkCrews(settings: Settings, namedIn = settings): Settings {
  const ids = new Map(itemsAt(namedIn, SERVICES).map(({ id, name }) => [name.trim().toLowerCase(), id]));
  return mapCrewServices(settings, (service) => {
    const id = typeof service === 'string' && ids.get(service.trim().toLowerCase());
    return [id ? { id } : service];
  });
}

/** The reverse. A service that has gone is dropped. */
export function unlinkCrews(settings: Settings): Settings {
  const names = new Map(itemsAt(settings, SERVICES).map(({ id, name }) => [id, name]));
  return mapCrewServices(settings, (service) => {
    const id = (service as Item | null)?.id;
    return id === undefined ? [service] : [names.get(id) ?? []].flat();
  });
}

export function itemsOf(settings: Settings): Items {
  const linked = linkCrews(settings);
  const items: Items = new Map();
  for (const key of keysOf(linked)) {
    const by = EDITABLE[key]?.by;
    const list = by ? itemsAt(linked, pathOf(key)).map((each) => [`${key}/${each[by]}`, each] as const) : undefined;
    items.set(key, list ? list.map(([item]) => item) : valueAt(linked, pathOf(key)));
    for (const [item, value] of list ?? []) items.set(item, value);
  }
  return items;
}

/** The items that a list holds. Those that its order does not name come last. */
export function orderOf(items: Items, key: string): string[] {
  const present = [...items.keys()].filter((item) => item.startsWith(`${key}/`));
  return [...new Set([...(items.get(key) as string[]), ...present])].filter((item) => items.get(item) !== undefined);
}

/** Puts items together again, for a site with the same lines as `like`. */
export function settingsOf(items: Items, like: Settings): Settings {
  const valueFor = (key: string): unknown =>
    isOrder(key) ? orderOf(items, key).map((item) => items.get(item)) : items.get(key);
  return unlinkCrews(keysOf(like).reduce((settings, key) => withValueAt(settings, pathOf(key), valueFor(key)), {}));
}
