import { afterAll, inject, onTestFinished } from 'vitest';
import { copyDatabase, scratchNats } from '../world/servers.ts';
import { World, type WorldOptions } from '../world/world.ts';
import { natsContainer } from './containers.ts';

export { sampleSite } from '../world/sample-site.ts';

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
