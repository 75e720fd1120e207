// npm run bench [-- part…]   Prints its figures as Markdown. docs/performance.md gives the method.
import { cpus } from 'node:os';
import { FakeSlack } from '#infra/fakes/slack.ts';
import { FakeVapi } from '#infra/fakes/vapi.ts';
import { Installation } from './installation.ts';
import { approval } from './parts/approval.ts';
import { fleet } from './parts/fleet.ts';
import { footprint } from './parts/footprint.ts';
import { google } from './parts/google.ts';
import { imports } from './parts/imports.ts';
import { neighbours } from './parts/neighbours.ts';
import { reports } from './parts/reports.ts';
import { routes } from './parts/routes.ts';
import { series } from './parts/series.ts';
import { throughput } from './parts/throughput.ts';
import { benchSite } from './seed.ts';
import { Shots } from './shots.ts';
import { fill, type Stage } from './stage.ts';

const ON_ONE_STAGE = { throughput, routes, reports, neighbours, approval };
const ON_THEIR_OWN = { series, imports, google, fleet, footprint };

const names = Object.keys({ ...ON_ONE_STAGE, ...ON_THEIR_OWN });
const asked = process.argv.length > 2 ? process.argv.slice(2) : names;
if (asked.some((name) => !names.includes(name))) throw new Error(`The parts are ${names.join(', ')}.`);

function chosen<Part>(parts: Record<string, Part>): Part[] {
  return Object.entries(parts).flatMap(([name, part]) => (asked.includes(name) ? [part] : []));
}

const vapi = await new FakeVapi().start();
const slack = await new FakeSlack().start();

async function onOneStage(parts: ((stage: Stage) => Promise<void>)[]): Promise<void> {
  if (parts.length === 0) return;
  const plain = benchSite(vapi.url);
  const sites = { usual: plain, large: plain, slack: benchSite(vapi.url, { slack: slack.settings() }) };
  const installation = await new Installation(sites).start();
  try {
    const usual = await fill(installation, new Shots(installation.running, vapi, 'usual', 10_000));
    const stage = { installation, usual, vapi, slack };
    for (const part of parts) await part(stage);
  } finally {
    await installation.remove();
  }
}

try {
  console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model}), ${process.platform}`);
  await onOneStage(chosen(ON_ONE_STAGE));
  for (const part of chosen(ON_THEIR_OWN)) await part(vapi);
} finally {
  await Promise.all([vapi.stop(), slack.stop()]);
}
