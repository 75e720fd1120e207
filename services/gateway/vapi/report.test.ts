import { expect, test } from 'vitest';
import { AT_ONCE } from '#libs/config/operating.ts';
import { Load } from '../load.ts';
import { acceptReport } from './report.ts';

test("reports that wait for the disk do not have their site's live calls refused", async () => {
  const bus = { jetstream: { publish: () => new Promise(() => {}) } };
  const load = new Load({ warn() {} });
  const report = { site: { id: 'green' }, line: 'door', message: { type: 'end-of-call-report' }, call: { id: 'c' } };
  for (let sent = 0; sent < AT_ONCE.requestsOfSite; sent++)
    void acceptReport({ bus, load, now: () => new Date(), log: console }, report);
  expect(await load.admit('green', async () => ({ served: true }))).toEqual({ served: true });
});
