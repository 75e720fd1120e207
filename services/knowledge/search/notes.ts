// What an owner writes in a file that no caller may hear.

// Every line must look like YAML, as a file may also begin with text between two rules.
const FRONT_MATTER = /^\n*---\n(?=\w[\w -]*:|(?:#.*\n)+[a-z][\w-]*:)(?:(?=[\w -]+:|[\s#-]).*\n)*?---(?:\n|$)/;
// A word processor turns two hyphens into a dash.
const COMMENT = /<!(?:--|[–—]).*?((?:--|[–—])>|$)/gs;
// "[//]: # (a note)", which Markdown itself hides only after an empty line.
const LINK_COMMENT = /^ *\[[^\]\n]{0,30}\]: (?:#|<>) ["'(].*\n?/gm;
const NOT_TEXT = /<(script|style)[\s>].*?(?:<\/\1>|$)/gis;

export function withoutNotes(source: string): string {
  return source.replace(FRONT_MATTER, '').replace(COMMENT, '').replace(LINK_COMMENT, '').replace(NOT_TEXT, '');
}

/** The line of a comment that never ends, and so would hide the rest of its file. */
export function unclosedComment(source: string): number | undefined {
  const open = [...source.matchAll(COMMENT)].find(([, end]) => !end);
  return open && source.slice(0, open.index).split(/\r\n?|\n/).length;
}
