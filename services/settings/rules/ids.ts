import type { Settings } from '#libs/config/base.ts';
import { EDITABLE, pathOf } from '#libs/config/editable.ts';
import { type KnownIds, nameKey } from '#libs/config/item-ids.ts';
import { itemsAt } from '#libs/config/items.ts';
import { defaultId } from '#libs/config/sections/booking.ts';

function namesIn(settings: Settings): { key: string; id: string; isDefault: boolean }[] {
  const lists = Object.keys(EDITABLE).filter((list) => EDITABLE[list]?.by === 'id');
  return lists.flatMap((list) =>
    itemsAt(settings, pathOf(list)).map(({ id = '', name }) => ({
      key: nameKey(list, name),
      id,
      isDefault: id === defaultId(name.trim()),
    })),
  );
}

export function idsByName(settings: Settings): KnownIds {
  return Object.fromEntries(namesIn(settings).map(({ key, id }) => [key, id]));
}

/** What `rememberIds` leaves out. A name that then changes only its capitals keeps its id. */
export function defaultIdsByName(settings: Settings): KnownIds {
  return Object.fromEntries(namesIn(settings).flatMap(({ key, id, isDefault }) => (isDefault ? [[key, id]] : [])));
}

/** Notes the ids that names have now. Where the owner has given a name of the file's to another item, the file's holds. */
export function rememberIds(known: KnownIds, inForce: Settings, file: Settings): KnownIds {
  const ids = { ...known };
  for (const { key, id, isDefault } of [...namesIn(inForce), ...namesIn(file)]) {
    if (isDefault) delete ids[key];
    else ids[key] = id;
  }
  return ids;
}
