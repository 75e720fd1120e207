import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { raiseProblem, resolveProblem } from '#libs/bus/problems.ts';
import { followEdits } from '#libs/bus/settings.ts';
import { stampKnowledge } from '#libs/config/knowledge-files.ts';
import { siteDirsIn } from '#libs/config/site-folder.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { Loop, Tasks } from '#libs/service/background.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import type { Teardown } from '../teardown.ts';
import { type LoaderOptions, SiteLoader } from './loader.ts';

const fileRefused = defineProblem(
  'site_file_refused',
  "A change to the site's file has a mistake in it, so the earlier settings are still in use. Ask whoever edited it to look.",
);

// What a broken site waits for may be any file that it names, so it is simply read again this often.
const TICKS_TO_RETRY = 5;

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

/** The sites of a folder, kept current as their files change and as their owners edit them. */
export class WatchedSites {
  readonly loader: SiteLoader;
  readonly #sitesDir: string;
  readonly #raisesProblems: boolean;
  /** The stamps of what was last read, and of what was there a tick ago. */
  #loaded = new Map<string, string>();
  #previous = new Map<string, string>();
  #ticks = 0;

  constructor(sitesDir: string, options: LoaderOptions) {
    this.loader = new SiteLoader(options);
    this.#sitesDir = sitesDir;
    // Every process reads the same files, and one problem is enough.
    this.#raisesProblems = options.services.includes('gateway');
  }

  /** Reads the files, and throws if no site can be served. */
  async open(): Promise<this> {
    const dirs = siteDirsIn(this.#sitesDir);
    // Stamped first, so that a change made while they are read is seen afterwards.
    const stamps = await stampSites(this.#sitesDir);
    this.loader.open(dirs);
    this.#loaded = this.#withKnowledge(stamps);
    return this;
  }

  /** Puts the sites in force, and follows them. Without `withEdits`, the files are all that counts. */
  async follow({ bus, log, now, pace }: Runtime, withEdits: boolean, teardown: Teardown): Promise<void> {
    const tasks = new Tasks((err) => bus.connected && log.error({ err }, 'The sites could not be kept current'));
    const every = (step: () => Promise<void>): void => {
      const loop = new Loop(tasks, pace.tickMs, step);
      teardown.add(() => loop.stop());
    };
    if (withEdits) {
      const feed = await followEdits(bus, (site, edits) => this.loader.setEdits(site, edits));
      teardown.add(feed.stop);
      await feed.catchUp();
      every(async () => (bus.connected ? feed.catchUp() : undefined));
    }
    this.loader.serve((site, cause) => {
      if (!this.#raisesProblems) return;
      const origin = { service: 'gateway', site, at: now() } as const;
      if (cause) raiseProblem(bus, origin, fileRefused, { cause, step: 'site file' });
      else resolveProblem(bus, origin, fileRefused);
    });
    every(() => this.#look());
  }

  #withKnowledge(stamps: Map<string, string>): Map<string, string> {
    const stamp = (dir: string): string => stampKnowledge(dir, this.loader.knowledgeOf(dir) ?? []);
    return new Map([...stamps].map(([dir, files]) => [dir, files + stamp(dir)]));
  }

  async #look(): Promise<void> {
    const [loaded, previous] = [this.#loaded, this.#previous];
    const current = this.#withKnowledge(await stampSites(this.#sitesDir));
    this.#previous = current;
    const retries = ++this.#ticks % TICKS_TO_RETRY === 0;
    const isDue = (dir: string): boolean =>
      current.get(dir) !== loaded.get(dir) || (retries && !this.loader.knowledgeOf(dir));
    // A file is read only once it has stood still, as half of a YAML file is often valid too.
    const settled = [...new Set([...loaded.keys(), ...current.keys()])].filter(
      (dir) => isDue(dir) && current.get(dir) === previous.get(dir),
    );
    for (const dir of settled) {
      const stamp = current.get(dir);
      if (stamp) loaded.set(dir, stamp);
      else if (loaded.delete(dir)) this.loader.remove(dir);
    }
    this.loader.reload(settled.filter((dir) => current.has(dir)));
  }
}
