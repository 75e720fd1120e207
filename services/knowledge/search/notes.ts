// What an owner writes in a file that no caller may hear.

import { COMMENT } from '#libs/text/comments.ts';

// Every line must look like YAML, as a file may also begin with text between two rules.
const FRONT_MATTER = /^\n*---\n(?=\w[\w -]*:|(?:#.*\n)+[a-z][\w-]*:)(?:(?=[\w -]+:|[\s#-]).*\n)*?---(?:\n|$)/;
// "[//]: # (a note)", which Markdown itself hides only after an empty line.
const LINK_COMMENT = /^ *\[[^\]\n]{0,30}\]: (?:#|<>) ["'(].*\n?/gm;
const NOT_TEXT = /<(script|style)[\s>].*?(?:<\/\1>|$)/gis;

export function withoutNotes(source: string): string {
  return source.replace(FRONT_MATTER, '').replace(COMMENT, '').replace(LINK_COMMENT, '').replace(NOT_TEXT, '');
}
