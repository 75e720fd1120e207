import { type Mapping, valueAt } from '#libs/config/mapping.ts';
import type { Mistake } from '#libs/config/mistakes.ts';

/** Says a mistake that is in no field on show. One in an item of a list is said with that item's name. */
function inWords({ path, message }: Mistake, reception: Mapping): string {
  const [, list = '', at = '', key = ''] = /^reception\.(\w+)\[(\d+)\]\.?(\w*)/.exec(path) ?? [];
  const name = valueAt(reception, [list, at, 'name']);
  return name ? `${name}${key && `, ${key}`}: ${message}` : message;
}

/** Sorts mistakes by the field that each is in. `prefix` is the path of what the form edits. */
export function sortMistakes(
  found: Mistake[],
  { fields, prefix, reception }: { fields: string[]; prefix: string; reception: Mapping },
): { beside: Map<string, string>; summary: string } {
  const innermostFirst = fields.toSorted((a, b) => b.length - a.length);
  const beside = new Map<string, string>();
  const rest: string[] = [];
  for (const mistake of found) {
    const isIn = (name: string): boolean =>
      ['.', '['].some((next) => `${mistake.path}.`.startsWith(prefix + name + next));
    const field = innermostFirst.find(isIn);
    if (field) beside.set(field, `${beside.get(field) ?? ''} ${mistake.message}`.trim());
    else rest.push(inWords(mistake, reception));
  }
  return { beside, summary: rest.join('\n') || 'Nothing was saved. Put right what is marked.' };
}
