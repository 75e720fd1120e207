import { PHRASES, type Phrases } from '#libs/language/languages.ts';
import { fold } from '#libs/speech/name.ts';

/** A relation's word is often a name too, as in Son Nguyen and Ana Nieto, so the words around it decide. */
function patternOf({ relations }: Phrases['identity']): RegExp {
  const anyOf = (list: string): string => `(?:${list.split(/,\s+/).join('|')})`;
  const which = anyOf(relations.which);
  const who = `(?:(?:${which}|\\d+) )*(?:${relations.prefix})?${anyOf(relations.who)}(?:e?s)?\\b`;
  const mine = `(?:^|[,(] ?)(?:${anyOf(relations.whose)} )+${who}`;
  const theirs = `(?:'s|s') ${who}|^${who} ${relations.of} `;
  const alone = `^${who}(?: ${which})*\\.?$`;
  return new RegExp([mine, theirs, alone].join('|'));
}

// Each language has its own pattern: Mi Son is a name.
const PATTERNS = Object.values(PHRASES).map(({ identity }) => patternOf(identity));

/** Whether a name says how a person is related to someone: "my son", "Dan's wife", "la mamá de Ana". */
export function isRelation(name: string): boolean {
  const text = fold(name).replaceAll('’', "'").replaceAll('-', ' ');
  return PATTERNS.some((pattern) => pattern.test(text));
}
