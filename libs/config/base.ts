import { z } from 'zod';
import { EDITABLE, pathOf } from './editable.ts';
import { identify, isItemList, type KnownIds } from './item-ids.ts';
import { isMapping, type Mapping, valueAt, withValueAt } from './mapping.ts';
import { type Base, siteFile } from './site.ts';

/** The part of a site that an owner may change, in the site file's shape. */
export type Settings = Mapping;

function shapeOf(schema: unknown): Record<string, z.ZodType> {
  if (schema instanceof z.ZodOptional) return shapeOf(schema.unwrap());
  return schema instanceof z.ZodPipe ? shapeOf(schema.in) : (schema as z.ZodObject).shape;
}

export function schemaOf(key: string): z.ZodType | undefined {
  return pathOf(key).reduce<z.ZodType | undefined>((parent, name) => shapeOf(parent)[name], siteFile);
}

/** The editable keys of the lines that a site has. */
export function keysOf(content: Mapping): string[] {
  return Object.keys(EDITABLE).filter((key) => isMapping(valueAt(content, pathOf(key).slice(0, -1))));
}

function defaultOf(key: string): unknown {
  const schema = schemaOf(key);
  return schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault ? schema.def.defaultValue : undefined;
}

/** A list may be written in short, as `crews: 2`. */
function spelledOut(key: string, value: unknown): unknown {
  const items = Array.isArray(value) ? undefined : schemaOf(key)?.safeParse(value).data;
  return isItemList(items) ? items.map(({ name }) => ({ name })) : value;
}

/** Gives each editable key its default, and each service and crew its id. What makes no sense is left to the schema. */
export function completed(content: Mapping, ids: KnownIds): Mapping {
  return keysOf(content).reduce((result, key) => {
    let value = valueAt(content, pathOf(key)) ?? defaultOf(key);
    if (EDITABLE[key]?.by === 'id') {
      value = spelledOut(key, value);
      if (isItemList(value)) value = identify(key, value, ids);
    }
    return withValueAt(result, pathOf(key), value);
  }, content);
}

function filtered(value: unknown, keeps: (name: string) => boolean): Mapping {
  return Object.fromEntries(Object.entries(value ?? {}).filter(([name]) => keeps(name)));
}

/** The editable part of a site's content, or of a site. */
export function editablePart(content: Mapping): Settings {
  return keysOf(content).reduce<Settings>((settings, key) => {
    const { except } = EDITABLE[key] ?? {};
    const visible = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(visible);
      return except && isMapping(value) ? filtered(value, (name) => !except.includes(name)) : value;
    };
    return withValueAt(settings, pathOf(key), visible(valueAt(content, pathOf(key))));
  }, {});
}

function withFileOnlyKeys(value: unknown, inFile: unknown, except: string[]): unknown {
  if (isItemList(value)) {
    const fileItems = new Map(isItemList(inFile) ? inFile.map((item) => [item.id, item]) : []);
    return value.map((item) => withFileOnlyKeys(item, fileItems.get(item.id), except));
  }
  return isMapping(value) ? { ...value, ...filtered(inFile, (name) => except.includes(name)) } : value;
}

/** Its fields are private, so that its secrets never print. */
export class WrittenBase implements Base {
  readonly #written: Mapping;
  readonly #ids: KnownIds;

  constructor(written: Mapping, ids: KnownIds = {}) {
    this.#written = written;
    this.#ids = ids;
  }

  remembering(ids: KnownIds): Base {
    return new WrittenBase(this.#written, ids);
  }

  settings(): Settings {
    return editablePart(completed(this.#written, this.#ids));
  }

  contentWith(settings: Settings): Mapping {
    const file = completed(this.#written, this.#ids);
    return keysOf(file).reduce((content, key) => {
      const [path, except] = [pathOf(key), EDITABLE[key]?.except];
      const value = valueAt(settings, path);
      return withValueAt(content, path, except ? withFileOnlyKeys(value, valueAt(file, path), except) : value);
    }, file);
  }
}
