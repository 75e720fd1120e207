import { join } from 'node:path';
import { settingsInForce, withEdits } from '#libs/config/edits.ts';
import { readKnowledgeFiles } from '#libs/config/knowledge-files.ts';
import { type Mapping, valueAt } from '#libs/config/mapping.ts';
import { readSite, siteFromSource } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { withEnvFile } from '#libs/config/text-files.ts';
import { LINES } from '#libs/contracts/fields.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { NO_EDITS, type OwnerEdits } from '#libs/contracts/settings.ts';
import { overlay } from '../world/site-content.ts';

type Allowed = { [key: string]: true | Allowed };

const whole = (names: string): Allowed => Object.fromEntries(names.split(' ').map((name) => [name, true]));

const LINE = whole('numbers model voice transcriber instructions greeting hours');

/** The keys that a scratch site keeps. None of them can reach anything, and a new key is dropped until it is listed. */
const ALLOWED: Allowed = {
  ...whole('name timezone country languages office_phone'),
  reception: {
    ...LINE,
    ...whole('tools assistant_name emergency_number on_call urgent_sla closed notice horizon services knowledge'),
    ...whole('identity speech ceilings cancellation'),
    crews: whole('id name services by_name hours time_off zips'),
    teams: whole('name said_as handles phone hours sla'),
    service_area: whole('zip miles zips'),
  },
  door: {
    ...LINE,
    ...whole('callers enabled record opener digits repeats pause_seconds tone_ms'),
    ...whole('misses_per_hour approval_seconds talk_seconds'),
  },
};

/** How an assistant is set up, whatever business it answers for. */
const ASSISTANT = whole('model instructions speech tools');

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

/** An owner's site, from which scratch copies are made. Its secrets need not be set. */
export class Original {
  readonly site: Site;
  readonly #content: Mapping;
  readonly #env: NodeJS.ProcessEnv;

  constructor(dir: string, edits: OwnerEdits = NO_EDITS) {
    this.site = withEdits(readSite(dir, { env: process.env, services: [] }), edits);
    const { base } = this.site;
    this.#content = keep(base.contentWith(settingsInForce(base.settings(), edits.edits)), ALLOWED) as Mapping;
    this.#env = withEnvFile(process.env, join(dir, '.env'));
  }

  /** This site's assistants, for the lines that another has. */
  assistantsFor(other: Site): Mapping {
    const lines = LINES.filter((line) => other[line]).map((line) => [line, ASSISTANT]);
    return keep(this.#content, Object.fromEntries(lines)) as Mapping;
  }

  /** Makes a copy whose id is the name of `dir`. `fakes` stand in for all that was dropped. */
  copy(dir: string, policy: Mapping, fakes: Mapping): Site {
    const allowed = keep(policy, ALLOWED, (key) => {
      throw new SetupError(`${key}: A scenario cannot set this key. docs/evals.md lists those that it can.`);
    });
    const written = overlay(overlay(this.#content, allowed as Mapping), fakes);
    const knowledge = valueAt(policy, ['reception', 'knowledge']);
    try {
      const files =
        knowledge === undefined
          ? (this.site.reception?.documents ?? [])
          : readKnowledgeFiles(this.site.dir, [knowledge ?? []].flat().map(String));
      return siteFromSource(dir, { written, files }, { env: this.#env, services: SERVICE_NAMES });
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      throw new SetupError(error.message.replaceAll(`${join(dir, 'site.yaml')}: `, ''));
    }
  }
}
