import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSite } from '#libs/config/read-site.ts';
import { packagePath } from '#libs/package-files.ts';
import { listFiles, readFile } from '#services/knowledge/files.ts';
import { Library } from '#services/knowledge/search/library.ts';
import { passagesOf } from '#services/knowledge/search/passages.ts';
import { sitePassages } from '#services/knowledge/search/site-passages.ts';

export interface Outcome {
  business: string;
  question: string;
  answerable: boolean;
  right: boolean;
  found: string[];
}

/**
 * Asks a set's model-labelled questions. Each line of a `questions.tsv` holds a question, then words that one of the
 * passages found must contain, or `-` if none should be found. A business with no `site.yaml` is a sample site.
 */
export function score(set: 'tuning' | 'held-out' | 'callers'): Outcome[] {
  const root = packagePath('eval/knowledge', set);
  return readdirSync(root).flatMap((business) => {
    const dir = existsSync(join(root, business, 'site.yaml'))
      ? join(root, business)
      : packagePath('infra/sites', business);
    const site = readSite(dir, { env: {}, services: [] });
    const passages = [...sitePassages(site), ...listFiles(site).flatMap((file) => passagesOf(readFile(file)))];
    const library = new Library(passages);
    const lines = readFileSync(join(root, business, 'questions.tsv'), 'utf8')
      .trim()
      .split('\n');
    return lines.map((line) => {
      const [question = '', label = ''] = line.split('\t');
      const answerable = label !== '-';
      if (answerable && !passages.some(({ text }) => text.includes(label)))
        throw new Error(`No passage has "${label}".`);
      const found = library.search(question);
      const right = answerable ? found.some(({ text }) => text.includes(label)) : found.length === 0;
      return { business, question, answerable, right, found: found.map(({ title }) => title) };
    });
  });
}
