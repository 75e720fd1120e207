import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { keysOf, type Settings } from '#libs/config/base.ts';
import { differenceOf } from '#libs/config/differences.ts';
import { EDITABLE, pathOf } from '#libs/config/editable.ts';
import { conflictsOf, ownersOwn, settingsInForce, withEdits } from '#libs/config/edits.ts';
import type { Item } from '#libs/config/item-ids.ts';
import { itemsAt, itemsOf } from '#libs/config/items.ts';
import { valueAt } from '#libs/config/mapping.ts';
import { readSite, readSiteAndSource } from '#libs/config/read-site.ts';
import { defaultId } from '#libs/config/sections/booking.ts';
import type { KnowledgeDocument } from '#libs/config/sections/knowledge.ts';
import { withoutDocuments } from '#libs/config/settings.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { readYaml, readYamlText } from '#libs/config/text-files.ts';
import type { SiteOptions } from '../cli/options.ts';
import { print } from '../cli/print.ts';
import { editsOf } from './in-force.ts';
import { SiteYaml } from './site-yaml.ts';

const READING = { env: process.env, services: [] };
const DOCUMENTS = 'reception.documents';

/** An id is written only where the name does not give it. */
function asWritten({ id, ...item }: Item): Item {
  return id === undefined || id === defaultId(item.name) ? item : { id, ...item };
}

function writeList(yaml: SiteYaml, key: string, before: Item[], after: Item[]): void {
  const [path, by = 'name'] = [pathOf(key), EDITABLE[key]?.by];
  if (isDeepStrictEqual(before, after)) return;
  const written = yaml.listAt(path) as Item[] | undefined;
  if (written?.length !== before.length) {
    yaml.set(path, after.map(asWritten));
    return;
  }
  const places = after.map((item) => before.findIndex((each) => each[by] === item[by]));
  for (const [at, place] of places.entries()) {
    const [old, item] = [before[place], after[at] as Item];
    if (!old) continue;
    const id = written[place]?.id;
    yaml.change([...path, place], { ...old, id }, { ...item, id: id ?? asWritten(item).id });
  }
  yaml.arrange(path, places, after.map(asWritten));
}

/** Gives the files to write. A document that is new, or whose file other sites may share, goes into the site file. */
function writeDocuments(yaml: SiteYaml, site: Site, files: KnowledgeDocument[], after: Item[]): [string, string][] {
  const inline = (yaml.listAt(pathOf(DOCUMENTS)) ?? []) as Item[];
  const isOwnFile = (name: string): boolean =>
    !name.startsWith('..') && !isAbsolute(name) && !inline.some((each) => each.name === name);
  const changed: [string, string][] = [];
  const rest = after.filter(({ name, text }) => {
    const file = files.find((each) => each.name === name);
    if (file && file.text !== text && isOwnFile(name)) changed.push([join(site.dir, name), String(text)]);
    return !file || (file.text !== text && !isOwnFile(name));
  });
  writeList(yaml, DOCUMENTS, inline, rest);

  const named = site.reception?.knowledge ?? [];
  const gone = files.map(({ name }) => name).filter((name) => !after.some((each) => each.name === name));
  const left = named.filter((name) => !gone.includes(normalize(name)));
  yaml.change(['reception', 'knowledge'], named, left);
  return changed;
}

/** The new text of each file that must change for the files alone to give these settings. */
function rewrite(site: Site, files: KnowledgeDocument[], wanted: Settings): [file: string, text: string][] {
  const file = join(site.dir, 'site.yaml');
  const yaml = new SiteYaml(readYamlText(file), readYaml(join(dirname(site.dir), 'defaults.yaml')));
  const current = site.base.settings();
  // A list that is inherited is written whole, with the keys that stay in the file.
  const [before, after] = [site.base.contentWith(current), site.base.contentWith(wanted)];
  for (const key of keysOf(wanted).filter((each) => each !== DOCUMENTS)) {
    const path = pathOf(key);
    if (EDITABLE[key]?.by) writeList(yaml, key, itemsAt(before, path), itemsAt(after, path));
    else yaml.change(path, valueAt(current, path), valueAt(wanted, path));
  }
  const documents = site.reception ? writeDocuments(yaml, site, files, itemsAt(wanted, pathOf(DOCUMENTS))) : [];
  const lineEnd = readFileSync(file, 'utf8').includes('\r\n') ? '\r\n' : '\n';
  return [[file, String(yaml).replaceAll('\n', lineEnd)], ...documents];
}

/** Writes the owner's edits into the site's files. Foyer then sees that the files agree, and drops the edits. */
export async function pullSite(dir: string, options: SiteOptions): Promise<void> {
  const read = readSiteAndSource(dir, READING);
  const { edits, ids } = await editsOf(options, read.site.id);
  const site = { ...withEdits(read.site, { edits, ids }), base: read.site.base.remembering(ids) };
  const inFile = itemsOf(site.base.settings());
  const own = ownersOwn(inFile, edits);
  if (own.length === 0) return print(options, { items: [] }, "The files already hold all of the owner's edits.");

  const wanted = settingsInForce(site.base.settings(), edits);
  const texts = rewrite(site, read.source.files, wanted);
  const originals = texts.map(([file]) => [file, readFileSync(file)] as const);
  let left: typeof own;
  try {
    for (const [file, text] of texts) writeFileSync(file, text);
    const base = readSite(dir, READING).base.remembering(ids);
    if (!isDeepStrictEqual(withoutDocuments(base.settings()), withoutDocuments(wanted))) {
      throw new SetupError('It would change more than the edits, as when a value is shared through a YAML anchor.');
    }
    left = ownersOwn(itemsOf(base.settings()), edits);
  } catch (error) {
    for (const [file, bytes] of originals) if (!readFileSync(file).equals(bytes)) writeFileSync(file, bytes);
    throw new SetupError(`${dir} is unchanged. ${(error as Error).message}\n"foyer site show" lists the edits.`);
  }

  const conflicts = conflictsOf(inFile, edits);
  const items = own.map((edit) => ({
    ...differenceOf(edit.item, inFile.get(edit.item), edit.value),
    written: !left.includes(edit),
    conflict: conflicts.includes(edit),
  }));
  const lines = items.map(({ label, summary, written, conflict }) => {
    const note = written ? conflict && "; this replaces the file's own change" : '; do this by hand';
    return `${label}: ${summary.replaceAll('\n', ', ')}${note || ''}`;
  });
  print(options, { items }, [...lines, `Wrote ${texts.map(([file]) => file).join(', ')}.`].join('\n'));
}
