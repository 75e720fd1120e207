import type { FakeSlack } from '#infra/fakes/slack.ts';
import type { FakeVapi } from '#infra/fakes/vapi.ts';
import { memoize } from '#libs/cache/memoize.ts';
import type { Installation } from './installation.ts';
import { insertAftermath, insertCalls } from './past.ts';
import { importAppointments, importCustomers, importPasses } from './seed.ts';
import { Shots } from './shots.ts';

/** What most parts of the benchmark share: one installation, and its filled site of the usual size. */
export interface Stage {
  installation: Installation;
  usual: Shots;
  vapi: FakeVapi;
  slack: FakeSlack;
}

export async function fill(installation: Installation, site: Shots): Promise<Shots> {
  for (const load of [importCustomers, importAppointments, importPasses]) await load(site);
  for (const insert of [insertCalls, insertAftermath]) await insert(installation, site);
  await installation.rest();
  return site;
}

/** Ten times the usual site. It is filled when a part first asks for it. */
export const largeSite = memoize(
  ({ installation, usual, vapi }: Stage): Promise<Shots> =>
    fill(installation, new Shots(installation.running, vapi, 'large', 10 * usual.customers)),
);
