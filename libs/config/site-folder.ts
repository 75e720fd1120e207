import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type ReadOptions, readSite } from './read-site.ts';
import { SetupError } from './setup-error.ts';
import type { Site } from './site.ts';

export function siteDirs(sitesDir: string): string[] {
  const dirs = existsSync(sitesDir) ? readdirSync(sitesDir).map((name) => join(sitesDir, name)) : [];
  return dirs.filter((dir) => existsSync(join(dir, 'site.yaml'))).sort();
}

/** The same, for a folder that must hold a site. */
export function siteDirsIn(sitesDir: string): string[] {
  const dirs = siteDirs(sitesDir);
  if (dirs.length > 0) return dirs;
  throw new SetupError(`There is no <site>/site.yaml in ${sitesDir}. Run "foyer init", or name a folder with --sites.`);
}

/** Reads every site, and reports all of their problems at once. */
export function readSites(sitesDir: string, options: ReadOptions): Site[] {
  const problems: string[] = [];
  const sites = siteDirsIn(sitesDir).flatMap((dir) => {
    try {
      return [readSite(dir, options)];
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      problems.push(error.message);
      return [];
    }
  });
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
  return sites;
}
