// The headings that people type, beside Markdown's own.

export const LONGEST_HEADING = 150;
const FEW_WORDS = /^\p{Lu}[\p{L}&'’/-]*(?: [\p{L}&'’/-]+){0,3}$/u;
const QUESTION = /^Q\d*[:.]|\?$/;
const BOLD = /^(\*\*|__)[^*_]+\1:?$/;
const CAPITALS = /^\p{Lu}[\p{Lu} &,'/-]{3,}$/u;
// A whole sentence before a colon is part of the text.
const LABEL = /^[^.!?]{1,50}:$/;
const HEADING_WORDS = String.raw`(\p{L}[\p{L}&'’/,-]{0,30}(?: [\p{L}&][\p{L}'’/,-]{0,30}){0,5})`;
// "-- Prices --", "[ Prices ]" or ">> Prices".
const DECORATED = new RegExp(
  String.raw`^(?:[-=+<>]{2,40}|~{1,40}|\*{3,40}|\[) ?${HEADING_WORDS}(?: ?[-=+<>~*\]]{1,40})?$`,
  'gmu',
);
// "2. Prices" or "II. Prices", unless it is in a list.
const NUMBER = String.raw`(?:\d\d?|[IVX]{1,5})[.)] `;
const NUMBERED = new RegExp(String.raw`(?<=^|\n\n)${NUMBER}${HEADING_WORDS}(?=\n\n?(?!${NUMBER})\S)`, 'gu');
const NO_SPACE_AFTER_HASH = /^#{1,6}(?=\p{Lu}\p{Ll})/gmu;
const ANSWER_ON_THE_SAME_LINE = /^(Q\d*[:.].{1,150}?\?) +(?=A\d*:)/gm;

/** People also write a heading as a question, in bold or capitals, or with a colon after it. */
export function isHeading(line: string, raw: string): boolean {
  return (
    line.length < LONGEST_HEADING && (QUESTION.test(line) || BOLD.test(raw) || CAPITALS.test(line) || LABEL.test(line))
  );
}

/** In plain text, a few words with no figure or stop head what follows, unless they begin a sentence or a list. */
export function isBareHeading(line: string, next: string | undefined): boolean {
  return FEW_WORDS.test(line) && (next === undefined || (/^[\p{Lu}\d]/u.test(next) && !FEW_WORDS.test(next)));
}

/** Rewrites numbered, decorated and run-in headings, before Markdown takes them for lists, quotes or text. */
export function withPlainHeadings(source: string): string {
  return source
    .replace(DECORATED, '\n**$1**\n')
    .replace(NUMBERED, '**$1**\n')
    .replace(NO_SPACE_AFTER_HASH, '$& ')
    .replace(ANSWER_ON_THE_SAME_LINE, '$1\n');
}
