import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Site } from '#libs/config/site.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { print, table } from '../cli/print.ts';
import { checkSites } from '../site-files/check.ts';
import { type Check, installationChecks, PATIENCE_MS, siteChecks } from './checks.ts';
import { type LocalOptions, localSites } from './local-sites.ts';

interface Finding {
  name: string;
  ok: boolean;
  detail: string;
}

async function giveUp(): Promise<never> {
  await sleep(PATIENCE_MS, undefined, { ref: false });
  throw new Error('It did not answer. Check its address.');
}

async function run([name, check]: Check): Promise<Finding> {
  try {
    return { name, ok: true, detail: await Promise.race([check(), giveUp()]) };
  } catch (error) {
    const { message } = error as Error;
    return {
      name,
      ok: false,
      detail: message === 'fetch failed' ? 'It cannot be reached. Check its address.' : message,
    };
  }
}

export async function doctor(options: LocalOptions & { json?: boolean }): Promise<void> {
  let sites: Site[] = [];
  async function checkFiles(): Promise<string> {
    sites = await localSites(options);
    checkSites(sites, SERVICE_NAMES);
    return `${sites.length} valid`;
  }
  const files = await run(['site files', checkFiles]);
  const checks = [...installationChecks(options), ...sites.flatMap((site) => siteChecks(site, options))];
  const items = [files, ...(await pLimit(8).map(checks, run))];
  // A finding of several lines, such as a site's many mistakes, gets a row for each.
  const rows = items.flatMap(({ name, ok, detail }) =>
    detail.split('\n').map((line) => [ok ? 'ok' : 'FAIL', name, line]),
  );
  print(options, { items }, table(rows));
  if (items.some(({ ok }) => !ok)) process.exitCode = 1;
  // A check that was given up on still holds its connection open.
  setTimeout(process.exit, 1000).unref();
}
