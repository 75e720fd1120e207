import { CALL_ROUTES, USUAL_TOOLS } from '../call-routes.ts';
import { compareSites } from '../compare-sites.ts';
import { OWNER_ROUTES } from '../owner-routes.ts';
import { timeDuring } from '../route.ts';
import { importAppointments, importCustomers, importPasses, insertCalls } from '../seed.ts';
import { Shots } from '../shots.ts';
import type { Stage } from '../stage.ts';
import { figure, table } from '../table.ts';
import { peakMegabytes } from '../usage.ts';

/** The large site is filled while the usual one takes calls, which is also the measure of an import. */
async function fillLarge({ installation, usual, vapi }: Stage): Promise<Shots> {
  const large = new Shots(installation.running, vapi, 'large', 10 * usual.customers);
  const row = table('Imports', 'Rows', 'Seconds', 'Tool p99 meanwhile, ms', "Foyer's peak memory before and after, MB");
  for (const [what, load] of Object.entries({ customers: importCustomers, appointments: importAppointments })) {
    const before = peakMegabytes(installation.pid);
    const { workMs, p99 } = await timeDuring(USUAL_TOOLS, usual, () => load(large));
    const memory = `${figure(before)}, ${figure(peakMegabytes(installation.pid))}`;
    row(`${figure(large.customers)} ${what}`, workMs / 1000, p99, memory);
  }
  await importPasses(large);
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
