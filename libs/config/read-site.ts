import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { closest, distance } from 'fastest-levenshtein';
import { parse, YAMLError } from 'yaml';
import { z } from 'zod';
import { LINES } from '#libs/contracts/fields.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { ENV_REFERENCE, Secret } from './secret.ts';
import { SetupError } from './setup-error.ts';
import { type Site, siteFile } from './site.ts';

export interface ReadOptions {
  env: NodeJS.ProcessEnv;
  /** The services that this process runs: only their secrets must resolve. */
  services: readonly ServiceName[];
}

type Mapping = Record<string, unknown>;
type Path = PropertyKey[];

function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** UTF-8, with or without the byte-order mark that Windows editors add. */
export function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw error instanceof TypeError ? new SetupError(`${file}: This is not UTF-8 text. Save it as UTF-8.`) : error;
  }
}

/** YAML takes neither a lone carriage return as a line's end nor a pasted no-break space as a space. */
export function readYamlText(file: string): string {
  return readText(file).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
}

/** A file that is missing is empty. */
export function readYaml(file: string): Mapping {
  try {
    const content: unknown = existsSync(file) ? (parse(readYamlText(file), { merge: true }) ?? {}) : {};
    if (!isMapping(content)) throw new SetupError(`${file}: Write keys and values, such as "name: My Business".`);
    return content;
  } catch (error) {
    // The rest of the message quotes the file, which may hold a secret.
    throw error instanceof YAMLError ? new SetupError(`${file}: ${error.message.split(':\n')[0]}.`) : error;
  }
}

// A day that a site leaves out of its week is closed, and must not be filled in from the defaults.
const GIVEN_WHOLE = ['hours', 'calling_hours'];

function inherit(defaults: Mapping, own: Mapping): Mapping {
  const merged = { ...defaults, ...own };
  for (const [key, inherited] of Object.entries(defaults)) {
    const value = own[key];
    if (isMapping(inherited) && isMapping(value) && !GIVEN_WHOLE.includes(key)) {
      merged[key] = inherit(inherited, value);
    }
  }
  return merged;
}

function readOverDefaults(file: string, defaultsFile: string): Mapping {
  const own = readYaml(file);
  const defaults = readYaml(defaultsFile);
  for (const line of LINES) {
    // A line's name alone asks for that line. Defaults never give a site a line that it lacks.
    if (own[line] === null) own[line] = {};
    else if (own[line] === undefined) delete defaults[line];
  }
  return inherit(defaults, own);
}

/** Fills in `${NAME}`, noting those that are unset. A key with no value counts as left out. */
function interpolate(value: unknown, env: NodeJS.ProcessEnv, unset: Map<string, Path>, path: Path = []): unknown {
  if (Array.isArray(value)) return value.map((item, at) => interpolate(item, env, unset, [...path, at]));
  if (isMapping(value)) {
    const entries = Object.entries(value).filter(([, item]) => item !== null);
    return Object.fromEntries(entries.map(([key, item]) => [key, interpolate(item, env, unset, [...path, key])]));
  }
  if (typeof value !== 'string') return value;
  return value.replace(ENV_REFERENCE, (reference, name: string) => {
    if (!env[name]) unset.set(`${z.core.toDotPath(path)}: ${name} is not set`, path);
    return env[name] || reference;
  });
}

const LONGEST_TYPO = 3;

function explainUnknownKey(key: string, known: string[]): string {
  const nearest = closest(key.toLowerCase(), known) ?? '';
  const isTypo = distance(key.toLowerCase(), nearest) <= LONGEST_TYPO;
  return `"${key}" is not a key. ${isTypo ? `Did you mean "${nearest}"?` : `The keys here are ${known.join(', ')}.`}`;
}

/** For a key that is unknown or missing. Gives nothing where the schema's own message will do. */
export function explainKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return issue.keys.map((key) => explainUnknownKey(key, known)).join(' ');
  }
  return issue.input === undefined ? 'This key is required. Add it.' : undefined;
}

export function withEnvFile(env: NodeJS.ProcessEnv, file: string): NodeJS.ProcessEnv {
  return existsSync(file) ? { ...env, ...parseEnv(readText(file)) } : env;
}

/** Reads `site.yaml` over the `defaults.yaml` beside its folder. The folder's `.env` beats the environment. */
export function readSite(dir: string, { env, services }: ReadOptions): Site {
  const id = basename(dir);
  const file = join(dir, 'site.yaml');
  if (!/^[\w-]{1,63}$/.test(id)) {
    throw new SetupError(`${dir}: The folder's name is the site's id. Rename it with only letters, digits, - and _.`);
  }
  const written = readOverDefaults(file, join(dirname(dir), 'defaults.yaml'));
  const envFile = join(dir, '.env');
  const unset = new Map<string, Path>();
  const content = interpolate(written, withEnvFile(env, envFile), unset);
  const { data, error } = siteFile.safeParse(content, { error: explainKeys });

  const neededHere = (path: Path): boolean => {
    const value = path.reduce<unknown>((parent, key) => (parent as Mapping | undefined)?.[key as string], data);
    return !(value instanceof Secret) || value.readers.some((reader) => services.includes(reader));
  };
  const problems = [
    ...[...unset]
      .filter(([, path]) => neededHere(path))
      .map(([what]) => `${what}. Set it in the environment or in ${envFile}.`),
    ...(error?.issues ?? []).map(({ path, message }) =>
      path.length ? `${z.core.toDotPath(path)}: ${message}` : message,
    ),
  ];
  if (!data || problems.length > 0) throw new SetupError(problems.map((problem) => `${file}: ${problem}`).join('\n'));
  return { ...data, id, dir };
}
