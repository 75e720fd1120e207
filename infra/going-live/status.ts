import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Storage } from '#libs/bus/storage.ts';
import { DISK_MEGABYTES } from '#libs/config/operating.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { freeMegabytes } from '#libs/files/disk.ts';
import { readBusState } from '../cli/bus.ts';
import type { JsonOptions } from '../cli/options.ts';
import { printList } from '../cli/print.ts';
import { sitesDirOf } from '../cli/running.ts';
import { DataFolder } from '../data-folder.ts';
import { describeLeftBehind, sitesWithData } from '../site-data/left-behind.ts';

/** A consumer's name begins with its service's. */
function backlogOf(service: string, consumers: Record<string, number>): number {
  const own = Object.entries(consumers).filter(([name]) => name.startsWith(`${service}-`));
  return own.reduce((sum, [, count]) => sum + count, 0);
}

export function describeStreams({ state, used }: Storage): string {
  const shares = Object.entries(used).map(([name, share]) => `${name} ${Math.floor(share * 100)}%`);
  return {
    ok: `taking work (${shares.join(', ')} full)`,
    full: `FULL, so new work is refused (${shares.join(', ')}). Start the service whose backlog is long.`,
    closed: 'CLOSED, so reports are refused. Make room on the disk. If you run NATS yourself, restart it then.',
    damaged:
      'DAMAGED by a full disk, so reports are refused. Make room. If you run NATS yourself, restart it and run "foyer migrate".',
    silent: 'NATS does not answer.',
  }[state];
}

function describeDisk(free: number): string {
  if (free < DISK_MEGABYTES.full) return `FULL, with ${free} MB free. Make room, and Foyer goes on by itself.`;
  return `${free} MB free${free < DISK_MEGABYTES.low ? ', which is LOW' : ''}`;
}

/** The sites that have data and no folder. It finds none where the command cannot see both. */
async function notServed(options: JsonOptions): Promise<string[]> {
  const [url, sitesDir] = [
    process.env.DATABASE_URL || new DataFolder(options.data).running?.database_url,
    sitesDirOf({ ...options, sites: process.env.FOYER_SITES }),
  ];
  const stored = url && existsSync(sitesDir) ? await sitesWithData(url).catch(() => []) : [];
  return stored.filter((site) => !existsSync(join(sitesDir, site, 'site.yaml')));
}

export async function status(options: JsonOptions): Promise<void> {
  const { replicas, consumers, parked, storage } = await readBusState(options);
  const items = SERVICE_NAMES.map((service) => ({
    service,
    replicas: replicas.filter((replica) => replica.service === service).length,
    backlog: backlogOf(service, consumers),
  }));
  const data = new DataFolder(options.data);
  const free = await freeMegabytes(data.dir);
  const report = { items, parked, streams: storage, disk_free_mb: free, not_served: await notServed(options) };
  printList(options, report, ['service', 'replicas', 'backlog']);
  if (items.some((item) => item.replicas === 0) || storage.state !== 'ok' || free < DISK_MEGABYTES.full)
    process.exitCode = 1;
  if (options.json) return;

  // The URL holds a password, so the command reads it rather than showing it.
  const running = JSON.stringify(data.path('running.json'));
  const server = process.env.NATS_URL ? '$NATS_URL' : `$(node -p 'require(${running}).nats_url')`;
  console.log(`\nParked work: ${parked}\nStreams: ${describeStreams(storage)}`);
  if (Number.isFinite(free)) console.log(`Disk: ${describeDisk(free)}`);
  for (const site of report.not_served) console.log(describeLeftBehind(site));
  console.log(`\nTo watch the bus:\n  nats --server "${server}" sub 'events.>'`);
}
