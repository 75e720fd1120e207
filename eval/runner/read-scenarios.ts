import { existsSync, readdirSync } from 'node:fs';
import { basename, join, parse, relative, resolve } from 'node:path';
import { isNode, LineCounter, parseAllDocuments, visit } from 'yaml';
import { z } from 'zod';
import { readYamlText } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { siteDirs } from '#libs/config/site-folder.ts';
import { packagePath } from '#libs/package-files.ts';
import { type Scenario, scenarioShape } from './scenario.ts';

export const SAMPLE_SITES = packagePath('infra/sites');

const SPACED_TIME = /^(\d{4}-\d\d-\d\d) (?=\d\d:\d\d[\d:+Z-]*$)/;

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject)
    return `"${issue.keys.join('", "')}" is not a key. The keys here are ${Object.keys(issue.inst.shape).join(', ')}.`;
  if (issue.input === undefined) return 'This key is required. Add it.';
  if (issue.input === null) return 'This has no value. Give it one, or remove it.';
  if (issue.code === 'invalid_value') return `"${issue.input}" is not known. Choose from ${issue.values.join(', ')}.`;
  if (issue.code !== 'invalid_type') return undefined;
  const KINDS: Record<string, string> = {
    array: 'a list',
    object: 'keys and values',
    record: 'keys and values',
    boolean: 'true or false',
  };
  return `Write ${KINDS[issue.expected] ?? `a ${issue.expected}`} here.`;
}

/** A file holds one scenario or a list of them. Its name is their category, unless they give one. */
function readFile(file: string, siteDir: string, problems: string[]): Scenario[] {
  const lineCounter = new LineCounter();
  const shown = relative('.', file).startsWith('..') ? file : relative('.', file);
  const at = (offset = 0): string => `${shown}:${lineCounter.linePos(offset).line}`;
  return parseAllDocuments(readYamlText(file), { lineCounter, merge: true, prettyErrors: false }).flatMap(
    (document) => {
      const [broken] = document.errors;
      if (broken) throw new SetupError(`${at(broken.pos[0])}: ${broken.message}.`);
      visit(document, {
        // YAML would drop the plus of a phone number, and the zero of 0142.
        Scalar(_key, node) {
          if (typeof node.value === 'number' && /^(\+|0\d)/.test(node.source ?? '')) node.value = node.source;
          if (typeof node.value === 'string') node.value = node.value.replace(SPACED_TIME, '$1T');
        },
        Alias(_key, node) {
          if (!node.resolve(document))
            throw new SetupError(
              `${at(node.range?.[0])}: No &${node.source} comes before this. Add it, or use quotes.`,
            );
        },
      });
      const place = (path: PropertyKey[]): string => {
        const node = document.getIn(path, true);
        return isNode(node) ? at(node.range?.[0]) : path.length > 0 ? place(path.slice(0, -1)) : at();
      };
      const content: unknown = document.toJS({ maxAliasCount: 10_000 }) ?? [];
      return [content].flat().flatMap((given, index): Scenario[] => {
        const base = Array.isArray(content) ? [index] : [];
        const { data, error } = scenarioShape.safeParse(given, { error: explain });
        for (const { path, message } of error?.issues ?? [])
          problems.push([place([...base, ...path]), z.core.toDotPath(path), message].filter(Boolean).join(': '));
        return data ? [{ ...data, category: data.category ?? parse(file).name, siteDir, source: place(base) }] : [];
      });
    },
  );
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
  return siteDirs(SAMPLE_SITES).flatMap((dir) => readFolder(packagePath('eval/scenarios', basename(dir)), dir));
}

export function ownScenarios(sitesDir: string, site?: string): Scenario[] {
  const dirs = siteDirs(resolve(sitesDir)).filter((dir) => !site || basename(dir) === site);
  return dirs.flatMap((dir) => readFolder(join(dir, 'scenarios'), dir));
}
