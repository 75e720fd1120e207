import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { LINES } from '#libs/contracts/fields.ts';
import { packagePath } from '#libs/package-files.ts';
import type { SiteContent } from './world.ts';

/** A sample site, with some keys replaced. Those under `reception` and `door` are replaced one by one. */
export function sampleSite(id: 'greenscape' | 'office', changes: SiteContent = {}): SiteContent {
  const read = (name: string): string => readFileSync(packagePath('infra/sites', id, name), 'utf8');
  const sample = parse(read('site.yaml'));
  const knowledge: string[] = sample.reception?.knowledge ?? [];
  const site = {
    ...sample,
    ...changes,
    files: { ...Object.fromEntries(knowledge.map((name) => [name, read(name)])), ...changes.files },
  };
  for (const line of LINES) if (site[line]) site[line] = { ...sample[line], ...site[line] };
  return site;
}
