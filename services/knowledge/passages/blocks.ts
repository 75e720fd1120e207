import MarkdownIt from 'markdown-it';
import type Token from 'markdown-it/lib/token.mjs';
import { isBareHeading, isHeading, LONGEST_HEADING, withPlainHeadings } from './headings.ts';

/** A heading if it has a depth; else a paragraph, a list item or a table row. */
export interface Block {
  text: string;
  depth?: number;
  inList?: boolean;
}

const BELOW_ALL_HEADINGS = 7;
const TAG = /<\/?[a-z][^<>]*>/gi;
const CROSSED_OUT = /<(s|del|strike)>([^<]*)<\/\1>/gi;
// markdown-it seeks the end of each of these through the whole paragraph.
const NOT_A_TAG = /<(?=[?!])(?!!doctype html>)/gi;

const markdown = new MarkdownIt({ html: true });
// "[Parking]: free" is text, and not the address of a link.
markdown.validateLink = (url) => /^#|[:/]|\.\w/.test(url);

/** Markdown would read "2*3 or 4*6" as "23 or 46", and a year that ends a sentence as a list's number. */
function withFiguresKept(source: string): string {
  return source.replace(/(?<=\d)\*(?=\d)/g, '×').replace(/(?<=^\d{3,4})(?=[.)] )/gm, '\\');
}

function plain({ type, content, children }: Token): string {
  if (children) return children.map(plain).join('');
  if (type.startsWith('html')) return markdown.utils.unescapeAll(content.replace(TAG, ' '));
  // An old price must not pass for today's.
  if (type === 's_open') return '(crossed out: ';
  if (type === 's_close') return ')';
  return type.endsWith('break') ? '\n' : content;
}

/** A price list has an item to a line, with no stops: a line that ends in a figure is not wrapped text. */
function isNewItem(above: string, line: string): boolean {
  return /[\d.!?]$/.test(above) && /^\p{Lu}/u.test(line);
}

function paragraphBlocks(text: string, raw: string): Block[] {
  const rawLines = raw.split('\n');
  const blocks: Block[] = [];
  const lines = text.split('\n').map((line) => line.trim());
  for (const [at, line] of lines.entries()) {
    const last = blocks.at(-1);
    // In wrapped text, a line may end with a question mark by chance.
    const startsSentence = !last || last.depth || /[.!?]$/.test(lines[at - 1] ?? '') || /^Q\d*[:.]/.test(line);
    if (startsSentence && isHeading(line, rawLines[at]?.trim() ?? '')) {
      blocks.push({ text: line.replace(/^Q\d*[:.]\s*|:$/g, ''), depth: BELOW_ALL_HEADINGS });
    } else if (at === 0 && isBareHeading(line, lines[1])) blocks.push({ text: line, depth: BELOW_ALL_HEADINGS + 1 });
    else if (last && !last.depth && !isNewItem(lines[at - 1] ?? '', line)) last.text += ` ${line}`;
    else blocks.push({ text: line.replace(/^A\d*:\s*/, '') });
  }
  return blocks;
}

/** Each cell beside its column's name. A name that is too long to repeat, or has no cells, is said once. */
function tableBlocks([names = [], ...rows]: string[][]): Block[] {
  const repeats = names.map((name, at) => name && name.length < LONGEST_HEADING && rows.some((cells) => cells[at]));
  const named = rows.map((cells) => cells.map((cell, at) => (cell && repeats[at] ? `${names[at]}: ${cell}` : cell)));
  const once = names.filter((_, at) => !repeats[at]);
  return [once, ...named].map((cells) => ({ text: cells.filter(Boolean).join(', ') }));
}

/** A paragraph with a rule right under it is a heading to Markdown. */
function headingBlock(text: string, { tag, markup }: Token): Block {
  const isText = text.length >= LONGEST_HEADING || (markup === '-' && text.endsWith('.'));
  return isText ? { text } : { text, depth: Number(tag.slice(1)) };
}

/** Headings, paragraphs, list items and table rows, in order. */
export function blocksOf(source: string): Block[] {
  const tidied = withFiguresKept(withPlainHeadings(source)).replace(CROSSED_OUT, '~~$2~~').replace(NOT_A_TAG, '&lt;');
  const tokens = markdown.parse(tidied, {});
  let rows: string[][] = [];
  const blocks = tokens.flatMap((token, at): Block[] => {
    const within = tokens[at - 1] ?? token;
    if (token.type === 'table_open') rows = [];
    else if (token.type === 'tr_open') rows.push([]);
    else if (token.type === 'table_close') return tableBlocks(rows);
    else if (token.type !== 'inline') return [{ text: plain(token) }];
    else if (within.tag === 'th' || within.tag === 'td') rows.at(-1)?.push(plain(token));
    else if (within.type === 'heading_open') return [headingBlock(plain(token), within)];
    else if (within.level > 0) return [{ text: plain(token), inList: true }];
    else return paragraphBlocks(plain(token), token.content);
    return [];
  });
  return blocks.map((block) => ({ ...block, text: block.text.replace(/\s+/g, ' ').trim() })).filter(({ text }) => text);
}
