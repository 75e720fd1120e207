import { expect, onTestFinished, test } from 'vitest';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { checkUntimed } from './check.ts';
import { Rig } from './rig.ts';
import { runFaults } from './run.ts';
import { shortfalls } from './tally.ts';

const FAULTS = 16;

test('the guarantees hold through a short run of faults', { timeout: 420_000 }, async () => {
  const rig = new Rig();
  onTestFinished(() => rig.stop());
  await rig.start();
  // Four processes start in a fraction of the time that the full run's 24 take.
  await rig.startReplicas([['gateway'], SERVICE_NAMES.filter((name) => name !== 'gateway')]);
  const history = await runFaults(rig, 1, FAULTS, 3 * FAULTS);

  expect(shortfalls(history, FAULTS)).toEqual([]);
  expect(checkUntimed(history)).toEqual({});
});
