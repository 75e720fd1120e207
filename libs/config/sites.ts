import { Failure } from '#libs/contracts/failure.ts';
import type { Door, Reception, Site } from './site.ts';

/** The sites that this process serves. Look one up for each piece of work: files are reloaded when they change. */
export class Sites {
  #byId = new Map<string, Site>();
  readonly #listeners: (() => void)[] = [];

  constructor(sites: Site[]) {
    this.replace(sites);
  }

  get(id: string): Site | undefined {
    return this.#byId.get(id);
  }

  require(id: string): Site {
    const site = this.get(id);
    if (!site) throw new Failure('not_found', `There is no site named ${id}.`);
    return site;
  }

  all(): Site[] {
    return [...this.#byId.values()];
  }

  replace(sites: Site[]): void {
    this.#byId = new Map(sites.map((site) => [site.id, site]));
    for (const listener of this.#listeners) listener();
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }
}

export function receptionOf(site: Site): Reception {
  if (!site.reception) throw new Failure('not_found', `${site.name} has no reception.`);
  return site.reception;
}

export function doorOf(site: Site): Door {
  if (!site.door) throw new Failure('not_found', `${site.name} has no door.`);
  return site.door;
}
