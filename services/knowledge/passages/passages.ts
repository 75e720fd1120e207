import { type Block, blocksOf } from './blocks.ts';

/** A few sentences that can be read out by themselves. */
export interface Passage {
  /** The headings above it, and the sentence that began its list. */
  title: string;
  text: string;
  /** Words that it is found by, and that are never shown. */
  foundBy?: string;
}

const BETWEEN_HEADINGS = ': ';

export function headingsOf({ title }: Passage): string[] {
  return title ? title.split(BETWEEN_HEADINGS) : [];
}

// In characters. A longer section is cut into several passages.
const LONGEST = 600;
// A sentence, or as many whole words of it as fit a passage. Intl.Segmenter needs quadratic memory on Node 20.
const SENTENCE = /\S.{0,598}?[.!?](?= \p{Lu})|\S.{0,599}(?= |$)|\S{600}/gu;

type Heading = { text: string; depth: number };
/** `leadIn` is set on the rest of a list, which without "We never take on:" could mean the opposite. */
type Piece = { text: string; leadIn?: string };

function lastSentence(parts: string[]): string | undefined {
  const sentences = parts.at(-1)?.split(/(?<=[.!?]) /);
  return sentences?.at(-1);
}

function cut(blocks: Block[]): Piece[] {
  const pieces: Piece[] = [];
  let leadIn: string | undefined;
  for (const { text, inList } of blocks) {
    const whole = /[.!?:;]$/.test(text) ? text : `${text}.`;
    const parts = whole.length <= LONGEST ? [whole] : (whole.match(SENTENCE) ?? []);
    for (const part of parts) {
      const last = pieces.at(-1);
      if (last && last.text.length + part.length < LONGEST) last.text += ` ${part}`;
      else pieces.push({ text: part, leadIn: inList ? leadIn : undefined });
    }
    if (!inList) leadIn = text.endsWith(':') ? lastSentence(parts)?.slice(0, -1) : undefined;
  }
  return pieces;
}

function sectionPassages(headings: Heading[], blocks: Block[], hasFileTitle: boolean): Passage[] {
  // A file's own title says nothing about one of its passages.
  const names = headings.filter(({ depth }) => depth > 1 || headings.length === 1 || !hasFileTitle);
  return cut(blocks).map(({ text, leadIn }) => ({
    title: names
      .map((name) => name.text)
      .concat(leadIn ?? [])
      .join(BETWEEN_HEADINGS),
    text,
  }));
}

/** Cuts Markdown or plain text into passages, each titled by the headings above it. */
export function passagesOf(source: string): Passage[] {
  const blocks = blocksOf(source);
  const sections: { headings: Heading[]; body: Block[] }[] = [];
  let section: (typeof sections)[number] = { headings: [], body: [] };
  for (const [at, block] of blocks.entries()) {
    const { text, depth } = block;
    const next = blocks[at + 1];
    // A heading with nothing under it, such as "CASH ONLY", is a statement.
    const heads = depth && next && (!next.depth || next.depth > depth);
    if (!heads) section.body.push(block);
    else {
      sections.push(section);
      section = { headings: [...section.headings.filter((above) => above.depth < depth), { text, depth }], body: [] };
    }
  }
  const hasFileTitle = blocks.filter(({ depth }) => depth === 1).length === 1;
  return [...sections, section].flatMap(({ headings, body }) => sectionPassages(headings, body, hasFileTitle));
}
