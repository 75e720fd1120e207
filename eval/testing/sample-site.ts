import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { overlay, type SiteContent } from '#infra/world/site-content.ts';
import { packagePath } from '#libs/files/package-files.ts';

/** A sample site, with some keys replaced. */
export function sampleSite(id: 'greenscape' | 'office', changes: SiteContent = {}): SiteContent {
  const read = (name: string): string => readFileSync(packagePath('infra/sites', id, name), 'utf8');
  const sample = parse(read('site.yaml'));
  const knowledge: string[] = sample.reception?.knowledge ?? [];
  const files = Object.fromEntries(knowledge.map((name) => [name, read(name)]));
  return { ...overlay(sample, changes), files: { ...files, ...changes.files } };
}
