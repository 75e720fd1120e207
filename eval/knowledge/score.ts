import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSite } from '#libs/config/read-site.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { Library } from '#services/knowledge/search/library.ts';
import { type Passage, passagesOf } from '#services/knowledge/search/passages.ts';
import { sitePassages } from '#services/knowledge/search/site-passages.ts';

export const KINDS = ['answered', 'off topic', 'not in the files'] as const;
type Kind = (typeof KINDS)[number];

export interface Outcome {
  business: string;
  question: string;
  kind: Kind;
  right: boolean;
  found: string[];
}

export interface Trial {
  set: 'tuning' | 'held-out/same-trades' | 'held-out/new-trades';
  /** Search with what a model made of each question, from `arguments.tsv`, in place of the caller's words. */
  asModel?: boolean;
}

const KIND_OF_LABEL: Record<string, Kind> = { '-': 'off topic', '?': 'not in the files' };

/** The other cells of each line, by its first. */
function readTable(path: string): Map<string, string[]> {
  const rows = readFileSync(path, 'utf8').trim().split('\n');
  return new Map(rows.map((row) => row.split('\t')).map(([first = '', ...rest]) => [first, rest]));
}

/** A business with no `site.yaml` is a sample site. */
function passagesOfBusiness(dir: string, business: string): Passage[] {
  const siteDir = existsSync(join(dir, 'site.yaml')) ? dir : packagePath('infra/sites', business);
  const site = readSite(siteDir, { env: {}, services: [] });
  return [...sitePassages(site), ...(site.reception?.documents ?? []).flatMap(({ text }) => passagesOf(text))];
}

function scoreBusiness({ set, asModel }: Trial, business: string): Outcome[] {
  const dir = packagePath('eval/knowledge', set, business);
  const passages = passagesOfBusiness(dir, business);
  const library = new Library(passages);
  const modelArguments = asModel ? readTable(join(dir, 'arguments.tsv')) : undefined;
  return [...readTable(join(dir, 'questions.tsv'))].flatMap(([question, labels]) => {
    const [query, keywords] = modelArguments ? (modelArguments.get(question) ?? []) : [question];
    if (query === undefined) return [];
    const kind = KIND_OF_LABEL[labels[0] ?? ''] ?? 'answered';
    const answers = ({ title, text }: Passage): boolean => labels.some((label) => `${title} ${text}`.includes(label));
    if (kind === 'answered' && !passages.some(answers)) throw new Error(`${business}: no passage has "${labels}".`);
    const found = library.search(query, keywords);
    const right = kind === 'answered' ? found.some(answers) : found.length === 0;
    return { business, question, kind, right, found: found.map(({ title }) => title) };
  });
}

/**
 * Asks a set's model-labelled questions. Each line of a `questions.tsv` holds a question, then words that mark a passage
 * that answers it, or `-` if it is off topic, or `?` if it concerns the business but the files are silent.
 */
export function score(trial: Trial): Outcome[] {
  return readdirSync(packagePath('eval/knowledge', trial.set)).flatMap((business) => scoreBusiness(trial, business));
}

export function tally(outcomes: Outcome[], kind: Kind): { right: number; asked: number } {
  const asked = outcomes.filter((outcome) => outcome.kind === kind);
  return { right: asked.filter(({ right }) => right).length, asked: asked.length };
}
