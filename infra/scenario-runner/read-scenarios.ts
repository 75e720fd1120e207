import { existsSync, readdirSync } from 'node:fs';
import { basename, join, parse, relative, resolve } from 'node:path';
import { type Document, isNode, LineCounter, parseAllDocuments, type Scalar, visit } from 'yaml';
import { z } from 'zod';
import { explainKeys } from '#libs/config/mistakes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { siteDirs } from '#libs/config/site-folder.ts';
import { readYamlText } from '#libs/config/text-files.ts';
import { packagePath, SAMPLE_SITES } from '#libs/files/package-files.ts';
import { type Scenario, scenarioShape } from './scenario.ts';

const SPACED_TIME = /^(\d{4}-\d\d-\d\d) (?=\d\d:\d\d[\d:+Z-]*$)/;
const PLUS_OR_ZERO = /^(\+|0\d)/;
const KINDS: Record<string, string> = {
  array: 'a list',
  object: 'keys and values',
  record: 'keys and values',
  boolean: 'true or false',
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const aboutKeys = explainKeys(issue);
  if (aboutKeys) return aboutKeys;
  if (issue.input === null) return 'This has no value. Give it one, or remove it.';
  if (issue.code === 'invalid_value') return `"${issue.input}" is not known. Choose from ${issue.values.join(', ')}.`;
  if (issue.code !== 'invalid_type') return undefined;
  return `Write ${KINDS[issue.expected] ?? `a ${issue.expected}`} here.`;
}

/** Takes values as people type them. YAML would drop the plus of a phone number, and the zero of 0142. */
function asTyped(node: Scalar): void {
  if (typeof node.value === 'number' && PLUS_OR_ZERO.test(node.source ?? '')) node.value = node.source;
  if (typeof node.value === 'string') node.value = node.value.replace(SPACED_TIME, '$1T');
}

function contentOf(document: Document, placeOf: (offset?: number) => string): unknown {
  const [broken] = document.errors;
  if (broken) throw new SetupError(`${placeOf(broken.pos[0])}: ${broken.message}.`);
  visit(document, {
    Scalar: (_key, node) => asTyped(node),
    Alias(_key, node) {
      if (node.resolve(document)) return;
      throw new SetupError(`${placeOf(node.range?.[0])}: No &${node.source} comes before this. Add it, or use quotes.`);
    },
  });
  return document.toJS({ maxAliasCount: 10_000 }) ?? [];
}

/** Where a value begins or, if it is missing, the nearest one around it. */
function offsetOf(document: Document, path: PropertyKey[]): number | undefined {
  const node = document.getIn(path, true);
  if (isNode(node)) return node.range?.[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : undefined;
}

/** A file holds one scenario or a list of them. Its name is their category, unless they give one. */
function readFile(file: string, siteDir: string, problems: string[]): Scenario[] {
  const lineCounter = new LineCounter();
  const shown = relative('.', file).startsWith('..') ? file : relative('.', file);
  const placeOf = (offset = 0): string => `${shown}:${lineCounter.linePos(offset).line}`;
  const scenarios: Scenario[] = [];
  for (const document of parseAllDocuments(readYamlText(file), { lineCounter, merge: true, prettyErrors: false })) {
    const content = contentOf(document, placeOf);
    for (const [index, given] of [content].flat().entries()) {
      const place = (path: PropertyKey[]): string =>
        placeOf(offsetOf(document, Array.isArray(content) ? [index, ...path] : path));
      const { data, error } = scenarioShape.safeParse(given, { error: explain });
      for (const { path, message } of error?.issues ?? []) {
        problems.push([place(path), z.core.toDotPath(path), message].filter(Boolean).join(': '));
      }
      if (data) scenarios.push({ ...data, category: data.category ?? parse(file).name, siteDir, source: place([]) });
    }
  }
  return scenarios;
}

function readFolder(dir: string, siteDir: string): Scenario[] {
  const names = existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: 'utf8' }) : [];
  const files = names.filter((name) => /\.ya?ml$/i.test(name) && !basename(name).startsWith('.')).sort();
  const problems: string[] = [];
  const scenarios = files.flatMap((name) => readFile(join(dir, name), siteDir, problems));
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
  return scenarios;
}

/** Foyer's own scenarios, which run on the sample sites. */
export function sampleScenarios(): Scenario[] {
  return siteDirs(SAMPLE_SITES).flatMap((dir) => readFolder(packagePath('infra/scenarios', basename(dir)), dir));
}

export function ownScenarios(sitesDir: string, site?: string): Scenario[] {
  const dirs = siteDirs(resolve(sitesDir)).filter((dir) => !site || basename(dir) === site);
  return dirs.flatMap((dir) => readFolder(join(dir, 'scenarios'), dir));
}
