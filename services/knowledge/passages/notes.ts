// What an owner writes in a document that no caller may hear.

import { COMMENT } from '#libs/text/comments.ts';

// Every line must look like YAML, as a file may also begin with text between two rules.
const FRONT_MATTER = /^\n*---\n(?=\w[\w -]*:|(?:#.*\n)+[a-z][\w-]*:)(?:(?=[\w -]+:|[\s#-]).*\n)*?---(?:\n|$)/;
// "[//]: # (a note)", which Markdown itself hides only after an empty line.
const LINK_COMMENT = /^ *\[[^\]\n]{0,30}\]: (?:#|<>) ["'(].*\n?/gm;
const NOT_TEXT = /<(script|style)[\s>].*?(?:<\/\1>|$)/gis;

// No document holds this character, so it can stand where a comment was.
const GAP = '\0';
// In an outline that has not been filled in, "## Parking" must not read as a statement that there is some.
const OUTLINE_HEADING = new RegExp(String.raw`^(#{1,6}) .*\n\s*${GAP}[\s${GAP}]*(?=^(?!\1#)#|(?![^]))`, 'gm');

export function withoutNotes(source: string): string {
  const lines = source.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return lines
    .join('\n')
    .replace(FRONT_MATTER, '')
    .replace(COMMENT, GAP)
    .replace(OUTLINE_HEADING, '')
    .replaceAll(GAP, '')
    .replace(LINK_COMMENT, '')
    .replace(NOT_TEXT, '')
    .replace(/\n{3,}/g, '\n\n');
}
