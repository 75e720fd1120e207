import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '#libs/files/package-files.ts';
import { REPORT, USUAL_TOOLS } from '../call-routes.ts';
import { closedLoop, fire } from '../load.ts';
import { ERASURE, EXPORT } from '../owner-routes.ts';
import { prepareMany, type Route, timeDuring } from '../route.ts';
import { largeSite, type Stage } from '../stage.ts';
import { table, verdict } from '../table.ts';

/** What the large site's heaviest work does to the usual site's tools. */
export async function neighbours(stage: Stage): Promise<void> {
  const { installation, usual } = stage;
  const large = await largeSite(stage);
  const row = table('Neighbours', 'Work at the large site', 'Seconds', "The other site's tools, p99 in ms", '');

  async function beside(what: string, work: () => Promise<unknown>): Promise<void> {
    const { workMs, p99 } = await timeDuring(USUAL_TOOLS, usual, () => work().then(() => installation.drained()));
    row(what, workMs / 1000, p99, verdict(p99 < 50));
  }

  async function besideMany(what: string, route: Route, count: number, connections: number): Promise<void> {
    const shots = await prepareMany(route, large, count);
    await beside(`${count} ${what}, ${connections} at a time`, () => closedLoop(shots, connections));
  }

  const backup = [packagePath('dist/foyer.js'), 'backup', join(installation.dir, 'backup')];
  await beside('All customers as CSV', () => fire(large.api('GET', 'customers.csv', 'example.com')));
  await besideMany('exports of one person', EXPORT, 200, 4);
  await besideMany('erasures', ERASURE, 100, 4);
  await beside('A backup', () => promisify(execFile)(process.execPath, backup, { cwd: installation.dir }));
  await besideMany('reports', REPORT, 5000, 32);
}
