import MarkdownIt from 'markdown-it';
import type Token from 'markdown-it/lib/token.mjs';
import { isBareHeading, isHeading, withPlainHeadings } from './headings.ts';

/** A few sentences that can be read out by themselves. */
export interface Passage {
  title: string;
  text: string;
  /** Further words that it is found by. */
  keywords?: string;
  /** Below 1, it gives way to other passages that fit as well. */
  weight?: number;
}

// In characters. A longer section is cut into several passages.
const LONGEST = 600;
const BELOW_ALL_HEADINGS = 7;
// A sentence, or as many whole words of it as fit a passage. Intl.Segmenter needs quadratic memory on Node 20.
const SENTENCE = /\S.{0,598}?[.!?](?= \p{Lu})|\S.{0,599}(?= |$)|\S{600}/gu;
const FRONT_MATTER = /^---\n\w+:.*?\n---\n/s;
// The owner's own note, which no caller may hear.
const COMMENT = /<!--.*?(?:-->|$)/gs;

type Block = { text: string; depth?: number };

const markdown = new MarkdownIt({ html: true });

function plain({ type, content, children }: Token): string {
  if (children) return children.map(plain).join('');
  if (type.startsWith('html')) return content.replace(/<[^<>]*>/g, ' ');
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

/** Headings, paragraphs, list items and table rows, in order. */
function blocksOf(source: string): Block[] {
  const tokens = markdown.parse(source, {});
  let columns: string[] = [];
  let cells: string[] = [];
  const blocks = tokens.flatMap((token, at): Block[] => {
    const { type: within, tag = '', level = 0 } = tokens[at - 1] ?? {};
    if (token.type === 'table_open') columns = [];
    else if (token.type === 'tr_open') cells = [];
    else if (token.type === 'tr_close') return [{ text: cells.join(', ') }];
    else if (token.type !== 'inline') return [{ text: plain(token) }];
    else if (within === 'th_open') columns.push(plain(token));
    else if (within === 'td_open') cells.push(`${columns[cells.length]}: ${plain(token)}`);
    else if (within === 'heading_open') return [{ text: plain(token), depth: Number(tag.slice(1)) }];
    else return level === 0 ? paragraphBlocks(plain(token), token.content) : [{ text: plain(token) }];
    return [];
  });
  return blocks.map((block) => ({ ...block, text: block.text.replace(/\s+/g, ' ').trim() })).filter(({ text }) => text);
}

function cut(blocks: string[]): string[] {
  const whole = blocks.map((text) => (/[.!?:;]$/.test(text) ? text : `${text}.`));
  const parts = whole.flatMap((text) => (text.length <= LONGEST ? text : (text.match(SENTENCE) ?? [])));
  const pieces: string[] = [];
  for (const part of parts) {
    const last = pieces.at(-1);
    if (last && last.length + part.length < LONGEST) pieces[pieces.length - 1] = `${last} ${part}`;
    else pieces.push(part);
  }
  return pieces;
}

/** Cuts Markdown or plain text into passages, each titled by the headings above it. */
export function passagesOf(source: string): Passage[] {
  const body = source.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, '').replace(COMMENT, '');
  const blocks = blocksOf(withPlainHeadings(body));
  const passages: Passage[] = [];
  let headings: Required<Block>[] = [];
  let texts: string[] = [];
  const close = (): void => {
    // A file's own title says nothing about one of its passages.
    const names = headings.filter(({ depth }) => depth > 1 || headings.length === 1).map(({ text }) => text);
    passages.push(...cut(texts).map((text) => ({ title: names.slice(-2).join(': '), text })));
    texts = [];
  };
  for (const [at, { text, depth }] of blocks.entries()) {
    const next = blocks[at + 1];
    // A heading with nothing under it, such as "CASH ONLY", is a statement.
    const heads = depth && next && (!next.depth || next.depth > depth);
    if (!heads) texts.push(text);
    else {
      close();
      headings = [...headings.filter((above) => above.depth < depth), { text, depth }];
    }
  }
  close();
  return passages;
}
