import { expect, test } from 'vitest';
import { Teardown } from './teardown.ts';

test('everything is stopped once, in reverse, even after a stop that fails', async () => {
  const stopped = [];
  const teardown = new Teardown();
  teardown.add(() => stopped.push('server'));
  teardown.add(() => Promise.reject(new Error('stuck')));
  teardown.add(() => stopped.push('gateway'));
  await expect(teardown.run()).rejects.toThrow('stuck');
  await teardown.run();
  expect(stopped).toEqual(['gateway', 'server']);
});
