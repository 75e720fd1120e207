import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import { hasDatabase, SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { table } from '../../bench/table.ts';
import { checkUntimed } from '../check.ts';
import type { Findings } from '../command.ts';
import { Random } from '../random.ts';
import { historyOf } from '../remains.ts';
import type { Rig } from '../rig.ts';
import { shortfalls, tally } from '../tally.ts';
import { Traffic } from '../traffic.ts';
import type { Sample } from './growth.ts';
import type { WatchedFoyer } from './watched-foyer.ts';

export interface Trial {
  samples: Sample[];
  findings: Findings;
}

// A day is a number of calls and not of seconds, so that a slow machine makes fewer days and not emptier ones.
const CALLS_A_DAY = 30;
const SCENES_AT_ONCE = 4;
// Each minute must achieve as much as a fault run must in this many faults.
const FAULTS_A_MINUTE = 5;

const inEverySchema = (name: string): string[] =>
  SERVICE_NAMES.filter(hasDatabase).map((service) => `${service}.${name}`);
const SCRATCH = {
  'Tool results': inEverySchema('tool_results'),
  Outboxes: inEverySchema('outbox'),
  Answers: ['crm.answers'],
  // Once a call is reported, its entries are part of its record.
  'Unreported tool log': ['crm.tool_log where call_id not in (select call_id from crm.calls)'],
  'Live door calls': ['door.visits where call is not null'],
  // A reminder waits for its appointment, and so is no scratch.
  'Jobs tried': inEverySchema('jobs where attempts > 0'),
};

async function measureStores(rig: Rig): Promise<Sample> {
  const streams = await (await jetstreamManager(rig.bus.nats)).streams.list().next();
  const columns = Object.entries(SCRATCH).map(
    ([name, tables]) => `${tables.map((each) => `(select count(*) from ${each})`).join(' + ')} as "${name}"`,
  );
  const [rows] = await rig.rows<Sample>(`select ${columns.join()}`);
  return { 'Stream messages': streams.reduce((sum, { state }) => sum + state.messages, 0), ...rows };
}

/** Scratch rows live for up to 14 days, so business time jumps a day after each burst of calls. */
export async function steady(rig: Rig, foyer: WatchedFoyer, minutes: number): Promise<Trial> {
  const traffic = new Traffic(rig, new Random('soak'));
  const samples: Sample[] = [];
  let row: ReturnType<typeof table> | undefined;
  for (const end = Date.now() + minutes * 60_000; Date.now() < end; ) {
    await traffic.during(SCENES_AT_ONCE, async () => {
      while (traffic.calls.reports.length < (samples.length + 1) * CALLS_A_DAY) await sleep(100);
    });
    // The last calls' background work is no growth.
    await sleep(1000);
    const stores = await measureStores(rig);
    const { heap, resident } = await foyer.advance(DAY_MS);
    const sample = { 'Heap, MB': heap, 'Resident, MB': resident, ...stores };
    samples.push(sample);
    row ??= table('At the end of each day', 'Day', 'Calls so far', ...Object.keys(sample));
    row(samples.length, traffic.calls.reports.length, ...Object.values(sample));
  }
  const count = table('Traffic', 'What', 'Count');
  for (const entry of Object.entries(tally(traffic.calls))) count(...entry);
  const broken = checkUntimed(await historyOf(rig, traffic.calls, []));
  return { samples, findings: { ...broken, 'Enough succeeded': shortfalls(traffic.calls, FAULTS_A_MINUTE * minutes) } };
}
