import { basename } from 'node:path';
import { withEdits } from '#libs/config/edits.ts';
import { type ReadOptions, readSiteAndSource, type SiteSource, siteFromSource } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { Sites } from '#libs/config/sites.ts';
import { type Edit, NO_EDITS, type OwnerEdits } from '#libs/contracts/settings.ts';
import type { Logger } from '#libs/logging/log.ts';
import type { DataFolder } from '../data-folder.ts';
import { checkSites } from './check.ts';
import { LastGood } from './last-good.ts';
import { fillLineSecrets } from './line-secrets.ts';

/** A site as one version of its files has it. */
interface Version {
  site: Site;
  source: SiteSource;
}

interface Folder {
  dir: string;
  /** What its files say now, or why they cannot be read. */
  newest: Version | Error;
  serving?: Version;
  /** Why the newest files are not in force. */
  fault?: Error;
}

export interface LoaderOptions extends ReadOptions {
  data: DataFolder;
  log: Logger;
  /** A line with no secret is given one. Otherwise it must have one in the data folder already. */
  generatesSecrets: boolean;
}

function attempt<Result>(work: () => Result): Result | Error {
  try {
    return work();
  } catch (error) {
    return error as Error;
  }
}

/** For files that some edits do not fit, when there is nothing else to serve. */
function withEditsThatFit(site: Site, { edits, ids }: OwnerEdits): Site {
  const fitting: Edit[] = [];
  for (const edit of edits) {
    if (!(attempt(() => withEdits(site, { edits: [...fitting, edit], ids })) instanceof Error)) fitting.push(edit);
  }
  return withEdits(site, { edits: fitting, ids });
}

/** Keeps in force, for each site, the owner's edits on top of the newest files that are good. */
export class SiteLoader {
  readonly sites = new Sites([]);
  readonly #options: LoaderOptions;
  readonly #lastGood: LastGood;
  readonly #folders = new Map<string, Folder>();
  readonly #edits = new Map<string, OwnerEdits>();
  /** Until the edits are known, it is not known which files are good. */
  #onSettled: ((site: string, fault: Error | undefined) => void) | undefined;

  constructor(options: LoaderOptions) {
    this.#options = options;
    this.#lastGood = new LastGood(options.data);
  }

  /** Reads the folders for the first time. It throws all their mistakes if not one can be served. */
  open(dirs: string[]): void {
    for (const dir of dirs) this.#read(dir);
    const faults = [...this.#folders.values()].map((folder) => !this.#fallbackOf(folder) && folder.newest);
    if (faults.every((fault) => fault instanceof Error)) {
      throw new SetupError(faults.map(({ message }) => message).join('\n'));
    }
  }

  /** Puts the sites in force, once the edits are known. `onSettled` hears whether each one's newest files are. */
  serve(onSettled: (site: string, fault: Error | undefined) => void): void {
    this.#onSettled = onSettled;
    this.#settle([...this.#folders.keys()]);
    this.#keep(() => this.#lastGood.keepOnly(new Set(this.#folders.keys())));
  }

  reload(dirs: string[]): void {
    for (const dir of dirs) this.#read(dir);
    this.#settle(dirs.map((dir) => basename(dir)));
  }

  remove(dir: string): void {
    this.#folders.delete(basename(dir));
    this.sites.replace(this.sites.all().filter(({ id }) => id !== basename(dir)));
    this.#keep(() => this.#lastGood.keepOnly(new Set(this.#folders.keys())));
    this.#options.log.info({ site: basename(dir) }, 'Site removed');
  }

  setEdits(site: string, edits: OwnerEdits): void {
    this.#edits.set(site, edits);
    if (this.#onSettled && this.#folders.has(site)) this.#settle([site]);
  }

  /** The knowledge files that a folder names, or nothing while its files cannot be read. */
  knowledgeOf(dir: string): string[] | undefined {
    const newest = this.#folders.get(basename(dir))?.newest;
    return newest instanceof Error ? undefined : (newest?.site.reception?.knowledge ?? []);
  }

  #checked({ site, source }: Version): Version {
    const { services, data, generatesSecrets } = this.#options;
    checkSites([site], services);
    if (services.includes('gateway') && !generatesSecrets) fillLineSecrets([site], data, { generate: false });
    return { site, source };
  }

  #read(dir: string): void {
    const newest = attempt(() => this.#checked(readSiteAndSource(dir, this.#options)));
    this.#folders.set(basename(dir), { ...this.#folders.get(basename(dir)), dir, newest });
  }

  #fallbackOf({ dir, newest, serving }: Folder): Version | undefined {
    const source = !serving && this.#lastGood.read(basename(dir))?.source;
    const kept = source && attempt(() => this.#checked({ site: siteFromSource(dir, source, this.#options), source }));
    return [serving, kept, newest].find((each): each is Version => !!each && !(each instanceof Error));
  }

  /** Gives the site to serve, and notes which files it is from. */
  #choose(folder: Folder, edits: OwnerEdits): Site | undefined {
    const { newest } = folder;
    const site = newest instanceof Error ? newest : attempt(() => withEdits(newest.site, edits));
    if (!(site instanceof Error)) {
      Object.assign(folder, { serving: newest, fault: undefined });
      return site;
    }
    const unfit = `${folder.dir}: The owner's edits do not fit these files. See "foyer site show".\n${site.message}`;
    folder.fault = site === newest ? site : new SetupError(unfit);
    const serving = this.#fallbackOf(folder);
    folder.serving = serving;
    const older = serving && attempt(() => withEdits(serving.site, edits));
    return older instanceof Error && serving ? withEditsThatFit(serving.site, edits) : (older as Site | undefined);
  }

  #settle(ids: string[]): void {
    const { services, data, generatesSecrets, log } = this.#options;
    const chosen: Site[] = [];
    for (const id of ids) {
      const folder = this.#folders.get(id) as Folder;
      const [edits, before] = [this.#edits.get(id) ?? NO_EDITS, { ...folder }];
      const site = this.#choose(folder, edits);
      const { serving, fault } = folder;
      if (site && serving) {
        chosen.push(site);
        this.#keep(() => this.#lastGood.write(id, { source: serving.source, edits }));
      }
      if (before.fault && before.fault.message === fault?.message) continue;
      const outcome = site ? 'so its last good version serves' : 'and it is not served';
      if (fault) log.error({ site: id }, `A site's files were not loaded, ${outcome}. ${fault.message}`);
      else if (before.serving !== serving && this.sites.all().length > 0) log.info({ site: id }, 'Site loaded');
      if (site) this.#onSettled?.(id, fault);
    }
    if (chosen.every((site) => site === this.sites.get(site.id))) return;
    if (services.includes('gateway')) fillLineSecrets(chosen, data, { generate: generatesSecrets });
    this.sites.replace([...this.sites.all(), ...chosen]);
  }

  /** A process with no data folder to write to still serves. */
  #keep(write: () => void): void {
    const failure = attempt(write);
    if (failure) this.#options.log.warn({ err: failure }, "A site's last good version could not be kept");
  }
}
