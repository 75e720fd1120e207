import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { readSite, readYaml, withEnvFile } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { overlay, writeSite } from '../world/site-content.ts';

type Mapping = Record<string, unknown>;
type Allowed = { [key: string]: true | Allowed };

const whole = (names: string): Allowed => Object.fromEntries(names.split(' ').map((name) => [name, true]));

const LINE = whole('numbers model voice transcriber instructions greeting hours');

/** The keys that a scratch site keeps. None of them can reach anything, and a new key is dropped until it is listed. */
const ALLOWED: Allowed = {
  ...whole('name timezone country office_phone'),
  reception: {
    ...LINE,
    ...whole('tools assistant_name emergency_number on_call urgent_sla closed notice horizon services knowledge'),
    crews: whole('name services'),
    teams: whole('name handles phone hours sla'),
    service_area: whole('zip miles zips'),
  },
  door: {
    ...LINE,
    ...whole('callers enabled record opener digits repeats pause_seconds tone_ms'),
    ...whole('misses_per_hour approval_seconds talk_seconds'),
  },
};

function keep(value: unknown, allowed: true | Allowed, onDrop = (_key: string): void => {}, path = ''): unknown {
  if (allowed === true || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => keep(item, allowed, onDrop, path));
  const kept: Mapping = {};
  for (const [key, item] of Object.entries(value)) {
    if (Object.hasOwn(allowed, key)) kept[key] = keep(item, allowed[key] as Allowed, onDrop, `${path}${key}.`);
    else onDrop(path + key);
  }
  return kept;
}

function readAllowed(file: string): Mapping {
  return keep(readYaml(file), ALLOWED) as Mapping;
}

/** An owner's site, from which scratch copies are made. Its secrets need not be set. */
export class Original {
  readonly site: Site;
  readonly #content: Mapping;
  readonly #defaults: Mapping;
  readonly #env: NodeJS.ProcessEnv;

  constructor(dir: string) {
    this.site = readSite(dir, { env: process.env, services: [] });
    this.#content = readAllowed(join(dir, 'site.yaml'));
    this.#defaults = readAllowed(join(dirname(dir), 'defaults.yaml'));
    this.#env = withEnvFile(process.env, join(dir, '.env'));
  }

  /** Makes the copy in `dir`, whose parent must be its own. `fakes` stand in for all that was dropped. */
  copy(dir: string, policy: Mapping, fakes: Mapping): Site {
    const allowed = keep(policy, ALLOWED, (key) => {
      throw new SetupError(`${key}: A scenario cannot set this key. docs/evals.md lists those that it can.`);
    });
    writeSite(dir, overlay(overlay(this.#content, allowed as Mapping), fakes));
    writeFileSync(join(dirname(dir), 'defaults.yaml'), stringify(this.#defaults));
    try {
      // Knowledge files are read where they are.
      return { ...readSite(dir, { env: this.#env, services: SERVICE_NAMES }), dir: this.site.dir };
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      throw new SetupError(error.message.replaceAll(`${join(dir, 'site.yaml')}: `, ''));
    }
  }
}
