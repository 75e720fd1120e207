import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Site } from '#libs/config/site.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { print, table } from '../cli/print.ts';
import { checkSites } from '../site-files/check.ts';
import { type Check, installationChecks, PATIENCE_MS, siteChecks } from './checks.ts';
import { type Finding, Warning } from './finding.ts';
import { localSites } from './local-sites.ts';
import { followCall, type TestCallOptions } from './test-call.ts';

async function giveUp(): Promise<never> {
  await sleep(PATIENCE_MS, undefined, { ref: false });
  throw new Error('It did not answer. Check its address.');
}

async function run([name, check]: Check): Promise<Finding> {
  try {
    return { name, ok: true, detail: await Promise.race([check(), giveUp()]) };
  } catch (error) {
    const { message } = error as Error;
    if (error instanceof Warning) return { name, ok: true, warning: true, detail: message };
    return {
      name,
      ok: false,
      detail: message === 'fetch failed' ? 'It cannot be reached. Check its address.' : message,
    };
  }
}

/** A finding of several lines, such as a site's many mistakes, gets a row for each. */
function rowsOf({ name, ok, warning, detail }: Finding): string[][] {
  return detail.split('\n').map((line) => [warning ? 'WARN' : ok ? 'ok' : 'FAIL', name, line]);
}

export type DoctorOptions = TestCallOptions & { call?: boolean; json?: boolean };

export async function doctor(options: DoctorOptions): Promise<void> {
  let sites: Site[] = [];
  async function checkFiles(): Promise<string> {
    sites = await localSites(options);
    checkSites(sites, SERVICE_NAMES);
    return `${sites.length} valid`;
  }
  const files = await run(['site files', checkFiles]);
  const checks = [...installationChecks(options), ...sites.flatMap((site) => siteChecks(site, options))];
  const items = [files, ...(await pLimit(8).map(checks, run))];
  if (!options.json) console.log(table(items.flatMap(rowsOf)));
  if (options.call && files.ok) {
    for await (const step of followCall(sites, options, (words) => console.error(`\n${words}`))) {
      items.push(step);
      if (!options.json) console.log(table(rowsOf(step)));
    }
  }
  if (options.json) print(options, { items }, '');
  if (items.some(({ ok }) => !ok)) process.exitCode = 1;
  // A check that was given up on still holds its connection open.
  setTimeout(process.exit, 1000).unref();
}
