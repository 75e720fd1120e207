/** A comment in a knowledge document, with its end if it has one. A word processor turns two hyphens into a dash. */
export const COMMENT = /<!(?:--|[–—]).*?((?:--|[–—])>|$)/gs;

/** The line of a comment that never ends, and so would hide the rest of its document. */
export function unclosedComment(source: string): number | undefined {
  const open = [...source.matchAll(COMMENT)].find(([, end]) => !end);
  return open && source.slice(0, open.index).split(/\r\n?|\n/).length;
}
