import { CALL_ROUTES } from '../call-routes.ts';
import { compareSites } from '../compare-sites.ts';
import { OWNER_ROUTES } from '../owner-routes.ts';
import { largeSite, type Stage } from '../stage.ts';

/** Each route on the usual site, and on one with ten times the data. */
export async function routes(stage: Stage): Promise<void> {
  const large = await largeSite(stage);
  const only = new RegExp(process.env.BENCH_ROUTES ?? '');
  const chosen = [...CALL_ROUTES, ...OWNER_ROUTES].filter(({ name }) => only.test(name));
  await compareSites(stage.installation, 'One connection, in ms', chosen, [stage.usual, large]);
}
