import { readFileSync } from 'node:fs';
import { afterAll, inject, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '#libs/package-files.ts';
import { copyDatabase, scratchNats } from '../world/servers.ts';
import { type SiteContent, World, type WorldOptions } from '../world/world.ts';
import { natsContainer } from './containers.ts';

async function startWorld(options: WorldOptions): Promise<World> {
  const [nats, database] = await Promise.all([
    inject('docker') ? natsContainer() : scratchNats(),
    copyDatabase(inject('templateUrl')),
  ]);
  const world = new World(options, nats, database);
  return world.start().catch((error) => world.stop().then(() => Promise.reject(error)));
}

/** A world for a whole test file. Await it at the top of the file. */
export async function worldForFile(options: WorldOptions): Promise<World> {
  const world = await startWorld(options);
  afterAll(() => world.stop());
  return world;
}

/** A world for the test that is running. */
export async function worldForTest(options: WorldOptions): Promise<World> {
  const world = await startWorld(options);
  onTestFinished(() => world.stop());
  return world;
}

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
  for (const line of ['reception', 'door']) if (site[line]) site[line] = { ...sample[line], ...site[line] };
  return site;
}
