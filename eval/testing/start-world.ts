import { afterAll, inject, onTestFinished } from 'vitest';
import { scratchNats } from '#infra/world/servers.ts';
import { startWorld, type World, type WorldOptions } from '#infra/world/world.ts';
import { natsContainer } from './containers.ts';
import { copyDatabase } from './template-database.ts';

export { sampleSite } from './sample-site.ts';

function startOnTestServers(options: WorldOptions): Promise<World> {
  return startWorld(options, inject('docker') ? natsContainer() : scratchNats(), copyDatabase(inject('templateUrl')));
}

/** A world for a whole test file. Await it at the top of the file. */
export async function worldForFile(options: WorldOptions): Promise<World> {
  const world = await startOnTestServers(options);
  afterAll(() => world.stop());
  return world;
}

/** A world for the test that is running. */
export async function worldForTest(options: WorldOptions): Promise<World> {
  const world = await startOnTestServers(options);
  onTestFinished(() => world.stop());
  return world;
}
