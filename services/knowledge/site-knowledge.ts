import type { Reception } from '#libs/config/site.ts';
import type { Day } from '#libs/time/zone.ts';
import { withoutTemplates } from '#libs/vapi/prompt.ts';
import { PassageIndex } from './passage-index.ts';
import { withoutNotes } from './passages/notes.ts';
import { headingsOf, type Passage, passagesOf } from './passages/passages.ts';
import { siteFacts } from './passages/site-facts.ts';

// All in characters.
const MOST_GIVEN_WHOLE = 16_000;
const MOST_IN_A_RESULT = 3000;
const MOST_IN_HEADINGS = 4000;

/** The first items whose sizes fit the limit, and at least one. */
function upTo<Item>(limit: number, items: Item[], sizeOf: (item: Item) => number): Item[] {
  let used = 0;
  return items.filter((item, at) => {
    used += sizeOf(item);
    return at === 0 || used <= limit;
  });
}

function sizeOf({ title, text }: Passage): number {
  return title.length + text.length;
}

function asLine({ title, text }: Passage): string {
  return `${title && `${title.replace(/[^?]$/, '$&:')} `}${text}`.replace(/\s+/g, ' ');
}

/** What one site can tell its callers: its settings, its documents and the owner's answers. */
export class SiteKnowledge {
  /** Whether the model is given all of it, and so needs no search. */
  readonly isWhole: boolean;
  /** Of the documents and answers, in characters. */
  readonly size: number;
  readonly #facts: Passage[];
  readonly #documents: string[];
  readonly #answers: Passage[];
  // Most sites are never searched, so these wait until they are needed.
  #written: Passage[] | undefined;
  #index: Promise<PassageIndex> | undefined;
  #prompt: string | undefined;

  constructor(reception: Reception, answers: Passage[], today: Day) {
    this.#facts = siteFacts(reception, today);
    this.#documents = reception.documents.map(({ text }) => withoutNotes(text).trim()).filter(Boolean);
    this.#answers = answers;
    const sizes = [...this.#documents.map(({ length }) => length), ...answers.map(sizeOf)];
    this.size = sizes.reduce((sum, size) => sum + size, 0);
    this.isWhole = this.size <= MOST_GIVEN_WHOLE;
  }

  /** Where there are too many to list, the higher ones come first. */
  get headings(): string[] {
    const paths = [...this.#passages, ...this.#answers].map(headingsOf);
    const byDepth = paths
      .flatMap((path) => path.map((name, depth) => ({ name, depth })))
      .sort((a, b) => a.depth - b.depth);
    return upTo(MOST_IN_HEADINGS, [...new Set(byDepth.map(({ name }) => name))], ({ length }) => length + 3);
  }

  /** The prompt's section on the business. */
  get prompt(): string {
    this.#prompt ??= withoutTemplates(
      [this.#facts.map(asLine).join('\n'), ...this.#body()].filter(Boolean).join('\n\n'),
    );
    return this.#prompt;
  }

  /** What fits a heading or some words, best first. If the knowledge is given whole, the rest follows. */
  async search(query: string, keywords = ''): Promise<Passage[]> {
    const all = [...this.#answers, ...this.#facts, ...this.#passages];
    this.#index ??= PassageIndex.of(all);
    const index = await this.#index;
    const fitting = new Set([...index.under(query), ...index.matching(`${query} ${keywords}`)]);
    const given = this.isWhole ? [...new Set([...fitting, ...all])] : upTo(MOST_IN_A_RESULT, [...fitting], sizeOf);
    return given.map(({ title, text }) => ({ title, text }));
  }

  get #passages(): Passage[] {
    this.#written ??= this.#documents.flatMap(passagesOf);
    return this.#written;
  }

  #body(): string[] {
    if (!this.isWhole) {
      const headings = this.headings.join(' | ');
      return [`For anything else, use search_knowledge_base with a few words or one of these headings: ${headings}`];
    }
    const answers = this.#answers.map(asLine).join('\n');
    return [
      ...this.#documents,
      answers && `The owner's answers:\n${answers}`,
      'That is all that is known, so do not search.',
    ];
  }
}
