import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { LINES } from '#libs/contracts/fields.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { WrittenBase } from './base.ts';
import { readKnowledgeFiles } from './knowledge-files.ts';
import { type Mapping, mapTexts, mergeOver, type Path, valueAt, withValueAt } from './mapping.ts';
import { describeMistake, explainKeys, mistakesOf } from './mistakes.ts';
import { ENV_REFERENCE, Secret } from './secret.ts';
import type { KnowledgeDocument } from './sections/knowledge.ts';
import { SetupError } from './setup-error.ts';
import { type Site, siteFile } from './site.ts';
import { SITE_ID } from './site-id.ts';
import { readYaml, withEnvFile } from './text-files.ts';

export interface ReadOptions {
  env: NodeJS.ProcessEnv;
  /** The services that this process runs: only their secrets must resolve. */
  services: readonly ServiceName[];
}

/** What a site's files hold. It is enough to make the site again, with the same environment. */
export interface SiteSource {
  /** `site.yaml` over the defaults, with `${NAME}` still in it. */
  written: Mapping;
  files: KnowledgeDocument[];
}

function readOverDefaults(dir: string): Mapping {
  if (!SITE_ID.test(basename(dir))) {
    throw new SetupError(`${dir}: The folder's name is the site's id. Rename it with only letters, digits, - and _.`);
  }
  const own = readYaml(join(dir, 'site.yaml'));
  const defaults = readYaml(join(dirname(dir), 'defaults.yaml'));
  for (const line of LINES) {
    // A line's name alone asks for that line. Defaults never give a site a line that it lacks.
    if (own[line] === null) own[line] = {};
    else if (own[line] === undefined) delete defaults[line];
  }
  return mergeOver(defaults, own);
}

/** Fills in `${NAME}`, noting those that are unset. */
function interpolate(written: Mapping, env: NodeJS.ProcessEnv, unset: Map<string, Path>): Mapping {
  const fill = (text: string, path: Path): string =>
    text.replace(ENV_REFERENCE, (reference, name: string) => {
      if (!env[name]) unset.set(`${z.core.toDotPath(path)}: ${name} is not set`, path);
      return env[name] || reference;
    });
  return mapTexts(written, fill) as Mapping;
}

function judge(dir: string, written: Mapping, { env, services }: ReadOptions): [z.output<typeof siteFile>, Mapping] {
  const envFile = join(dir, '.env');
  const unset = new Map<string, Path>();
  const content = interpolate(written, withEnvFile(env, envFile), unset);
  const { data, error } = siteFile.safeParse(content, { error: explainKeys });

  const neededHere = (path: Path): boolean => {
    const value = valueAt(data, path);
    return !(value instanceof Secret) || value.readers.some((reader) => services.includes(reader));
  };
  const problems = [
    ...[...unset]
      .filter(([, path]) => neededHere(path))
      .map(([what]) => `${what}. Set it in the environment or in ${envFile}.`),
    ...mistakesOf(error?.issues ?? []).map(describeMistake),
  ];
  if (data && problems.length === 0) return [data, content];
  throw new SetupError(problems.map((problem) => `${join(dir, 'site.yaml')}: ${problem}`).join('\n'));
}

function build(
  dir: string,
  written: Mapping,
  options: ReadOptions,
  filesOf: (knowledge: string[]) => KnowledgeDocument[],
): { site: Site; source: SiteSource } {
  const [data, content] = judge(dir, written, options);
  const place = { id: basename(dir), dir };
  if (!data.reception)
    return { site: { ...data, ...place, base: new WrittenBase(content) }, source: { written, files: [] } };

  const files = filesOf(data.reception.knowledge);
  // One that is written in the site file stands in for the file of its name.
  const documents = [...new Map([...files, ...data.reception.documents].map((each) => [each.name, each])).values()];
  const base = new WrittenBase(withValueAt(content, ['reception', 'documents'], documents));
  return { site: { ...data, reception: { ...data.reception, documents }, ...place, base }, source: { written, files } };
}

/** Reads `site.yaml` over the `defaults.yaml` beside its folder. The folder's `.env` beats the environment. */
export function readSiteAndSource(dir: string, options: ReadOptions): { site: Site; source: SiteSource } {
  return build(dir, readOverDefaults(dir), options, (knowledge) => readKnowledgeFiles(dir, knowledge));
}

/** The site as its files alone have it, without the owner's edits. */
export function readSite(dir: string, options: ReadOptions): Site {
  return readSiteAndSource(dir, options).site;
}

export function siteFromSource(dir: string, { written, files }: SiteSource, options: ReadOptions): Site {
  return build(dir, written, options, () => files).site;
}
