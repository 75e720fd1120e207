import { basename, join } from 'node:path';
import { differenceOf, inWords } from '#libs/config/differences.ts';
import { EDITABLE, pathOf } from '#libs/config/editable.ts';
import { conflictsOf, itemsInForce, ownersOwn, settingsInForce, withEdits } from '#libs/config/edits.ts';
import type { Item } from '#libs/config/item-ids.ts';
import { isOrder, itemsAt, itemsOf, keyOf, orderOf } from '#libs/config/items.ts';
import { isMapping, type Mapping, valueAt } from '#libs/config/mapping.ts';
import { readSiteAndSource, type SiteSource, siteFromSource } from '#libs/config/read-site.ts';
import { Secret } from '#libs/config/secret.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { readYaml } from '#libs/config/text-files.ts';
import type { OwnerEdits } from '#libs/contracts/settings.ts';
import { shorten } from '#libs/text/shorten.ts';
import type { SiteOptions } from '../cli/options.ts';
import { printList } from '../cli/print.ts';
import { DataFolder } from '../data-folder.ts';
import { editsOf } from './in-force.ts';
import { LastGood } from './last-good.ts';

interface Shown {
  setting: string;
  value: unknown;
  /** `owner`, `default` or the name of a file. */
  from: string;
  by?: string;
  at?: string;
  /** How the file differs from the owner's edit, where both have changed it. */
  conflict?: string;
}

const READING = { env: process.env, services: [] };
// These go to a vendor as they are, so nothing says which of their values are secret.
const OPAQUE = ['model', 'voice', 'transcriber', 'extra_tools', 'body'];

/** The newest files that are good. `own` is what the site says by itself, without the defaults. */
function filesInForce(dir: string, data: DataFolder): { site: Site; source: SiteSource; own: Mapping } {
  try {
    return { ...readSiteAndSource(dir, READING), own: readYaml(join(dir, 'site.yaml')) };
  } catch (error) {
    const source = error instanceof SetupError && new LastGood(data).read(basename(dir))?.source;
    if (!source) throw error;
    console.error(`${error.message}\nSo the last good version is in force, and is shown.`);
    process.exitCode = 1;
    return { site: siteFromSource(dir, source, READING), source, own: source.written };
  }
}

function editableRows({ base }: Site, { edits, ids }: OwnerEdits, fileOf: (item: string) => string): Shown[] {
  const file = base.remembering(ids).settings();
  const [inFile, settings] = [itemsOf(file), settingsInForce(file, edits)];
  const items = itemsInForce(inFile, edits);
  const [own, conflicts] = [ownersOwn(inFile, edits), conflictsOf(inFile, edits)];
  return [...items].flatMap(([setting, value]): Shown[] => {
    const edit = own.find(({ item }) => item === setting);
    if (!edit && (value === undefined || isOrder(setting))) return [];
    const key = keyOf(setting);
    // There, crews name their services.
    const listed = key !== setting && itemsAt(settings, pathOf(key))[orderOf(items, key).indexOf(setting)];
    const row = { setting, value: listed || value };
    if (!edit) return [{ ...row, from: fileOf(setting) }];
    const conflict = conflicts.includes(edit) ? differenceOf(setting, value, inFile.get(setting)).summary : undefined;
    return [{ ...row, from: 'owner', by: edit.by, at: edit.at, conflict }];
  });
}

function fileOnlyRows(site: Site, written: unknown, path: string[] = []): Omit<Shown, 'from'>[] {
  const setting = path.join('.');
  if (Object.hasOwn(EDITABLE, setting) || written === null) return [];
  if (valueAt(site, path) instanceof Secret || OPAQUE.includes(path.at(-1) ?? ''))
    return [{ setting, value: '(hidden)' }];
  if (!isMapping(written)) return [{ setting, value: written }];
  return Object.entries(written).flatMap(([key, value]) => fileOnlyRows(site, value, [...path, key]));
}

function describeValue({ setting, value }: Shown): string {
  if (value === undefined) return 'removed';
  const { id: _id, text, ...rest } = (setting === keyOf(setting) ? {} : value) as Item;
  if (typeof text === 'string') return `${text.length} characters`;
  return shorten(inWords(setting === keyOf(setting) ? value : rest), 70);
}

function describeSource({ from, by, at, conflict }: Shown): string {
  if (!by) return from;
  return `owner (${by}, ${at?.slice(0, 10)})${conflict ? `; the file has changed too: ${conflict}` : ''}`;
}

export async function showSite(dir: string, options: SiteOptions): Promise<void> {
  const { site, source, own } = filesInForce(dir, new DataFolder(options.data));
  const edits = await editsOf(options, site.id);
  function fileOf(setting: string): string {
    const document = source.files.find(({ name }) => setting === `reception.documents/${name}`);
    const path = pathOf(keyOf(setting));
    if (document) return document.name;
    if (valueAt(source.written, path) == null) return 'default';
    return valueAt(own, path) === undefined ? 'defaults.yaml' : 'site.yaml';
  }
  const fileOnly = fileOnlyRows(site, source.written).map((row) => ({ ...row, from: fileOf(row.setting) }));
  const items = [...editableRows(site, edits, fileOf), ...fileOnly];
  printList(options, { items }, ['setting', ['value', describeValue], ['from', describeSource]]);
  // It throws, and so ends the list with the reason, if the edits do not fit these files.
  withEdits(site, edits);
}
