import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { raiseProblem, resolveProblem } from '#libs/bus/problems.ts';
import { stampKnowledge } from '#libs/config/knowledge-files.ts';
import { type ReadOptions, readSite } from '#libs/config/read-site.ts';
import type { Site } from '#libs/config/site.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { Loop, Tasks } from '#libs/service/background.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { checkSites } from './check.ts';

const fileRefused = defineProblem(
  'site_file_refused',
  "A change to the site's file has a mistake in it, so the earlier settings are still in use. Ask whoever edited it to look.",
);

/** Polling works alike for mounted volumes, links and editors that save by renaming, where change events do not. */
function stampOf(file: string): string {
  // A fleet makes a thousand of these a second, and each trip through the thread pool costs more than the call.
  const stats = existsSync(file) && statSync(file, { throwIfNoEntry: false });
  return stats ? `${stats.ctimeMs}/${stats.size}` : '';
}

/** For each site's folder, a text that changes when any file that defines the site does. */
async function stampSites(sitesDir: string): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  const defaults = stampOf(join(sitesDir, 'defaults.yaml'));
  for (const dir of (await readdir(sitesDir)).map((name) => join(sitesDir, name))) {
    const site = stampOf(join(dir, 'site.yaml'));
    if (site) stamps.set(dir, `${site} ${stampOf(join(dir, '.env'))} ${defaults}`);
  }
  return stamps;
}

/** Call it before reading the sites, so that a change made while they are read is seen afterwards. */
export function noteSites(sitesDir: string): Promise<Map<string, string>> {
  return stampSites(sitesDir).catch(() => new Map());
}

interface Watch extends ReadOptions {
  sitesDir: string;
  /** From `noteSites`. */
  loaded: Map<string, string>;
  /** Completes sites that were just read, or throws to refuse them. */
  prepare(sites: Site[]): void;
}

/** Loads sites as their files change, and gives the function that stops. A broken file leaves the old site serving. */
export function watchSites(
  { bus, sites, log, now, pace }: Runtime,
  { sitesDir, loaded, prepare, ...options }: Watch,
): () => void {
  function refuse(id: string, error: Error): void {
    const isServed = !!sites.get(id);
    const message = `The changed site file was not loaded${isServed ? ', so the old one still serves' : ''}. ${error.message}`;
    log.error({ site: id }, message);
    // Every process reads the same files, and one alert is enough.
    if (!isServed || !options.services.includes('gateway')) return;
    raiseProblem(bus, { service: 'gateway', site: id, at: now() }, fileRefused, { cause: error });
  }

  function reload(dirs: string[]): void {
    const next = new Map(sites.all().map((site) => [site.id, site]));
    for (const dir of dirs) {
      const id = basename(dir);
      if (!loaded.has(dir)) {
        next.delete(id);
        log.info({ site: id }, 'Site removed');
        continue;
      }
      try {
        const site = readSite(dir, options);
        checkSites([site], options.services);
        prepare([site]);
        next.set(id, site);
        log.info({ site: id }, 'Site loaded');
        if (options.services.includes('gateway'))
          resolveProblem(bus, { service: 'gateway', site: id, at: now() }, fileRefused);
      } catch (error) {
        refuse(id, error as Error);
      }
    }
    sites.replace([...next.values()]);
  }

  function withKnowledge(stamps: Map<string, string>): Map<string, string> {
    for (const [dir, stamp] of stamps) {
      stamps.set(dir, stamp + stampKnowledge(dir, sites.get(basename(dir))?.reception?.knowledge ?? []));
    }
    return stamps;
  }

  let previous = new Map(withKnowledge(loaded));
  const tasks = new Tasks((err) => log.error({ err }, 'The sites folder could not be read'));
  const loop = new Loop(tasks, pace.tickMs, async () => {
    const current = withKnowledge(await stampSites(sitesDir));
    // A file is read only once it has stood still, as half of a YAML file is often valid too.
    const settled = [...new Set([...loaded.keys(), ...current.keys()])].filter(
      (dir) => current.get(dir) !== loaded.get(dir) && current.get(dir) === previous.get(dir),
    );
    previous = current;
    for (const dir of settled) {
      const stamp = current.get(dir);
      if (stamp) loaded.set(dir, stamp);
      else loaded.delete(dir);
    }
    if (settled.length > 0) reload(settled);
  });
  return () => loop.stop();
}
