// npm run bench [-- part…]   Prints its figures as Markdown. docs/performance.md gives the method.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { FakeGoogle } from '../fakes/google.ts';
import { FakeSlack } from '../fakes/slack.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { clickToOpener, drainReports, toolsDuring } from './background.ts';
import { fleet } from './fleet.ts';
import { footprint } from './footprint.ts';
import { Installation } from './installation.ts';
import { compareSites } from './latency.ts';
import { fire } from './load.ts';
import { figure, table } from './report.ts';
import { AVAILABILITY, BOOKING_TOOLS, ROUTES, Site } from './routes.ts';
import { benchSite, importAppointments, importCustomers, importPasses, insertCalls } from './seed.ts';
import { Shots } from './shots.ts';
import { throughput } from './throughput.ts';
import { peakMegabytes } from './usage.ts';

const PARTS = ['routes', 'throughput', 'reports', 'approval', 'google', 'fleet', 'footprint'];
const asked = process.argv.slice(2);
if (asked.some((part) => !PARTS.includes(part))) throw new Error(`The parts are ${PARTS.join(', ')}.`);
const wanted = (...parts: string[]): boolean => asked.length === 0 || parts.some((part) => asked.includes(part));

const vapi = await new FakeVapi().start();
const slack = await new FakeSlack().start();

async function fill(installation: Installation, id: string, size: number): Promise<Site> {
  const site = new Site(new Shots(installation.running, vapi, id, size), size / 20);
  await importCustomers(site.shots);
  await importAppointments(site.shots);
  await importPasses(site.shots, site.passes);
  await insertCalls(installation, site.shots);
  return site;
}

/** The large site is filled while the usual one takes calls, which is also the measure of an import. */
async function fillLarge(installation: Installation, usual: Site): Promise<Site> {
  const large = new Site(new Shots(installation.running, vapi, 'large', 100_000), 5000);
  const row = table('Imports', 'Rows', 'Seconds', 'Tool p99 meanwhile, ms', "Foyer's peak memory before and after, MB");
  const pid = installation.foyer.process.pid ?? 0;
  for (const [what, load] of [
    ['100,000 customers', importCustomers],
    ['100,000 appointments', importAppointments],
  ] as const) {
    const before = peakMegabytes(pid);
    const { ms, p99 } = await toolsDuring(usual, () => load(large.shots));
    row(what, ms / 1000, p99, `${figure(before)}, ${figure(peakMegabytes(pid))}`);
  }
  await importPasses(large.shots, large.passes);
  await insertCalls(installation, large.shots);
  return large;
}

/** Two sites alike, but for one's calendar being in a Google that takes 300 ms over every answer. */
async function withSlowGoogle(): Promise<void> {
  const google = await new FakeGoogle().start();
  google.pageSize = 2500;
  google.calendar('crews');
  const settings = { ...google.settings(), calendar: 'crews' };
  const installation = await new Installation({
    own: benchSite(vapi.url),
    google: benchSite(vapi.url, { google: settings }),
  }).start();
  try {
    const [own, mirrored] = ['own', 'google'].map(
      (id) => new Site(new Shots(installation.running, vapi, id, 1000), 0),
    ) as [Site, Site];
    for (const { shots } of [own, mirrored]) await importCustomers(shots);
    // Until its mirror has loaded, the site rightly offers nothing.
    while (
      await fire(await AVAILABILITY.prepare(mirrored)).then(
        () => false,
        () => true,
      )
    )
      await sleep(200);
    google.fail({ delayMs: 300 });
    await compareSites(installation, 'With 300 ms of delay at Google, in ms', BOOKING_TOOLS, [own, mirrored]);
  } finally {
    await installation.remove();
    await google.stop();
  }
}

async function onOneInstallation(): Promise<void> {
  const plain = benchSite(vapi.url);
  const sites = { usual: plain, large: plain, slack: benchSite(vapi.url, { slack: slack.settings() }) };
  const installation = await new Installation(sites).start();
  const settle = (): Promise<unknown> => installation.drained().then(() => installation.sql('vacuum analyze'));
  try {
    const usual = await fill(installation, 'usual', 10_000);
    await settle();
    if (wanted('throughput')) await throughput(installation, usual);
    if (wanted('routes')) {
      const large = await fillLarge(installation, usual);
      await settle();
      const only = new RegExp(process.env.BENCH_ROUTES ?? '');
      await compareSites(
        installation,
        'One connection, in ms',
        ROUTES.filter(({ name }) => only.test(name)),
        [usual, large],
      );
    }
    if (wanted('reports')) await drainReports(installation, usual);
    if (wanted('approval'))
      await clickToOpener(installation, new Site(new Shots(installation.running, vapi, 'slack', 0), 0), slack, vapi);
  } finally {
    await installation.remove();
  }
}

try {
  console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model}), ${process.platform}`);
  if (wanted('footprint')) await footprint();
  if (wanted('routes', 'throughput', 'reports', 'approval')) await onOneInstallation();
  if (wanted('google')) await withSlowGoogle();
  if (wanted('fleet')) await fleet(vapi);
} finally {
  await Promise.all([vapi.stop(), slack.stop()]);
}
