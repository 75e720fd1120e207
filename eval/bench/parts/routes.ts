import { CALL_ROUTES } from '../call-routes.ts';
import { compareSites } from '../compare-sites.ts';
import { OWNER_ROUTES } from '../owner-routes.ts';
import { importAppointments, importCustomers, importPasses, insertCalls } from '../seed.ts';
import { Shots } from '../shots.ts';
import type { Stage } from '../stage.ts';

async function fillLarge({ installation, usual, vapi }: Stage): Promise<Shots> {
  const large = new Shots(installation.running, vapi, 'large', 10 * usual.customers);
  for (const load of [importCustomers, importAppointments, importPasses]) await load(large);
  await insertCalls(installation, large);
  await installation.rest();
  return large;
}

/** Each route on the usual site, and on one with ten times the data. */
export async function routes(stage: Stage): Promise<void> {
  const large = await fillLarge(stage);
  const only = new RegExp(process.env.BENCH_ROUTES ?? '');
  const chosen = [...CALL_ROUTES, ...OWNER_ROUTES].filter(({ name }) => only.test(name));
  await compareSites(stage.installation, 'One connection, in ms', chosen, [stage.usual, large]);
}
