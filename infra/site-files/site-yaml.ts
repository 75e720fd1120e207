import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isScalar, isSeq, type Node, parseDocument } from 'yaml';
import { isMapping, type Mapping, type Path, valueAt } from '#libs/config/mapping.ts';

const PRINTING = { lineWidth: 0 };

/** The text of a `site.yaml`, to be changed value by value with its comments and layout kept. */
export class SiteYaml {
  readonly #text: string;
  readonly #document: Document;
  readonly #defaults: Mapping;

  constructor(text: string, defaults: Mapping) {
    this.#text = text;
    this.#document = parseDocument(text, { merge: true });
    this.#defaults = defaults;
  }

  /** A list as this file has it, if it spells one out there. */
  listAt(path: Path): unknown[] | undefined {
    const node = this.#document.getIn(path);
    return isSeq(node) ? node.toJS(this.#document) : undefined;
  }

  /** Writes only what differs, so that a `${NAME}` or a key that stays in the file is left as it is. */
  change(path: Path, before: unknown, after: unknown): void {
    if (isDeepStrictEqual(before, after)) return;
    const node = this.#document.getIn(path, true);
    const isWeek = String(path.at(-1)).endsWith('hours');
    if (isMapping(before) && isMapping(after) && (isMap(node) || (!node && !isWeek && path.length <= 2))) {
      for (const key of Object.keys({ ...before, ...after })) this.change([...path, key], before[key], after[key]);
    } else if (Array.isArray(after) && isSeq(node) && Array.isArray(before)) {
      const places = after.map((item) => before.findIndex((each) => isDeepStrictEqual(each, item)));
      this.arrange(path, places, after);
    } else if (after !== undefined) this.set(path, after);
    // A key with no value drops what the site would inherit.
    else if (valueAt(this.#defaults, path) !== undefined) this.set(path, null);
    else if (node) this.#document.deleteIn(path);
  }

  set(path: Path, value: unknown): void {
    // A line's name may stand alone.
    const line = path.slice(0, 1);
    if (path.length > 1 && isScalar(this.#document.getIn(line, true))) this.set(line, {});
    const { comment, commentBefore } = (this.#document.getIn(path, true) ?? {}) as Node;
    const node = this.#document.createNode(value, { aliasDuplicateObjects: false });
    this.#document.setIn(path, Object.assign(node, { comment, commentBefore }));
  }

  /** Remakes a list. Each place names an item to keep, or is -1 for the new one at that position of `values`. */
  arrange(path: Path, places: number[], values: unknown[]): void {
    const list = this.#document.getIn(path);
    if (!isSeq(list)) return;
    list.items = places.map((place, at) => list.items[place] ?? this.#document.createNode(values[at]));
  }

  /** The printer spaces brackets and comments in its own way, so a line that has not changed is given back as it was. */
  toString(): string {
    const bare = (line: string): string => line.replace(/(?<=\S)\s+/g, '');
    const originals = new Map(this.#text.split('\n').map((line) => [bare(line), line]));
    const unchanged = new Set(parseDocument(this.#text, { merge: true }).toString(PRINTING).split('\n'));
    const lines = this.#document.toString(PRINTING).split('\n');
    return lines.map((line) => (unchanged.has(line) && originals.get(bare(line))) || line).join('\n');
  }
}
