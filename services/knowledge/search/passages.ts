import { Lexer, type MarkedToken, type Token } from 'marked';

/** A few sentences that can be read out by themselves. */
export interface Passage {
  title: string;
  text: string;
  /** Further words that it is found by. */
  keywords?: string;
}

// A section up to this long is one passage. A longer one is cut into pieces of about half the size.
const LONGEST = 600;
const BELOW_ALL_HEADINGS = 7;
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

type Block = { text: string; depth?: number };

function plain(tokens: Token[]): string {
  const texts = (tokens as MarkedToken[]).map((token) => {
    if (token.type === 'br') return '\n';
    if (token.type === 'html') return token.text.replace(/<!--.*?-->|<[^>]*>/gs, ' ');
    if (token.type === 'list') return ` ${token.items.map((item) => plain(item.tokens)).join('; ')}`;
    if ('tokens' in token && token.tokens) return plain(token.tokens);
    return 'text' in token ? token.text : ' ';
  });
  return texts.join('');
}

/** People also write a heading as a question, in bold or capitals, or with a colon after it. */
function isHeading(line: string, raw: string): boolean {
  const marked =
    /^Q\d*[:.]|[?:]$/.test(line) || /^(\*\*|__)[^*_]+\1:?$/.test(raw) || /^\p{Lu}[\p{Lu} &,'/-]{3,}$/u.test(line);
  return marked && line.length < 150;
}

function paragraphBlocks(text: string, raw: string): Block[] {
  const rawLines = raw.split('\n');
  const blocks: Block[] = [];
  for (const [at, line] of text
    .split('\n')
    .map((each) => each.trim())
    .entries()) {
    const last = blocks.at(-1);
    // In wrapped text, a line may end with a question mark by chance.
    const startsSentence = !last || last.depth || /[.!?]$/.test(last.text) || /^Q\d*[:.]/.test(line);
    if (startsSentence && isHeading(line, rawLines[at]?.trim() ?? '')) {
      blocks.push({ text: line.replace(/^Q\d*[:.]\s*|:$/g, ''), depth: BELOW_ALL_HEADINGS });
    } else if (last && !last.depth) last.text += ` ${line}`;
    else blocks.push({ text: line.replace(/^A\d*:\s*/, '') });
  }
  return blocks;
}

function blocksOf(token: MarkedToken): Block[] {
  switch (token.type) {
    case 'heading':
      return [{ text: plain(token.tokens), depth: token.depth }];
    case 'paragraph':
      return paragraphBlocks(plain(token.tokens), token.raw);
    case 'list':
      return token.items.map((item) => ({ text: plain(item.tokens) }));
    case 'table':
      return token.rows.map((row) => ({
        text: row.map((cell, at) => `${plain(token.header[at]?.tokens ?? [])}: ${plain(cell.tokens)}`).join(', '),
      }));
    default:
      return [{ text: plain([token]) }];
  }
}

function cut(blocks: string[]): string[] {
  const whole = blocks.map((text) => (/[.!?:;]$/.test(text) ? text : `${text}.`));
  if (whole.join(' ').length <= LONGEST) return whole.length > 0 ? [whole.join(' ')] : [];
  const parts = whole.flatMap((text) =>
    text.length <= LONGEST
      ? text
      : [...sentences.segment(text)].flatMap(
          ({ segment }) => segment.trim().match(/\S.{0,599}(?=\s|$)|\S{600}/g) ?? [],
        ),
  );
  const pieces: string[] = [];
  for (const part of parts) {
    const last = pieces.at(-1);
    if (last && last.length + part.length < LONGEST / 2) pieces[pieces.length - 1] = `${last} ${part}`;
    else pieces.push(part);
  }
  return pieces;
}

/** Cuts Markdown or plain text into passages, each titled by the headings above it. */
export function passagesOf(source: string): Passage[] {
  const body = source.replace(/\r\n?/g, '\n').replace(/^---\n\w+:.*?\n---\n/s, '');
  const blocks = (Lexer.lex(body) as MarkedToken[]).flatMap(blocksOf);
  const sections = [{ headings: [] as Required<Block>[], texts: [] as string[] }];
  for (const { text: spaced, depth } of blocks) {
    const text = spaced.replace(/\s+/g, ' ').trim();
    const { headings = [], texts = [] } = sections.at(-1) ?? {};
    if (!text) continue;
    if (!depth) texts.push(text);
    // A line that only looked like a heading, having no text of its own, is kept as part of the next title.
    else if (depth === BELOW_ALL_HEADINGS && texts.length === 0) headings.push({ text, depth });
    else sections.push({ headings: [...headings.filter((above) => above.depth < depth), { text, depth }], texts: [] });
  }
  return sections.flatMap(({ headings, texts }) => {
    const names = headings.map(({ text }) => text);
    const own = texts.length === 0 && headings.at(-1)?.depth === BELOW_ALL_HEADINGS ? names.splice(-1) : texts;
    // A file's own title says nothing about one of its passages.
    const title = names
      .slice(names.length > 1 && headings[0]?.depth === 1 ? 1 : 0)
      .slice(-2)
      .join(': ');
    return cut(own).map((text) => ({ title, text }));
  });
}
