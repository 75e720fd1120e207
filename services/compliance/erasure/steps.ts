import pLimit from 'p-limit';
import type { StoredMessages } from '#libs/bus/stored.ts';
import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import { allFinished } from '#libs/service/all-finished.ts';
import type { Context } from '#libs/service/context.ts';
import { giveWay } from '#libs/service/give-way.ts';
import { deleteAtVapi } from '#libs/vapi/past-calls.ts';
import { HOLDERS } from '../people.ts';
import type { Counts } from '../sql/erasures.ts';
import { eraseMessages, findMessages, letDrain } from './messages.ts';

/** One place that holds personal data. Erasing from it is safe to repeat. */
export interface Step {
  name: string;
  erase(context: Context, person: Person, stored: StoredMessages): Promise<Counts>;
}

export function totalOf(parts: Counts[]): Counts {
  const total: Counts = {};
  for (const [what, count] of parts.flatMap(Object.entries)) total[what] = (total[what] ?? 0) + count;
  return total;
}

async function eraseOwnWork(context: Context, person: Person, stored: StoredMessages): Promise<Counts> {
  await eraseWork(context.sql, context.site.id, person);
  const left = await letDrain(stored, await findMessages(stored, context, person));
  await eraseMessages(stored, context, left);
  return { messages: left.length };
}

async function eraseAtVapi(context: Context, { call_ids }: Person): Promise<Counts> {
  if (!context.site.vapi.api_key) return {};
  const deleted = await pLimit(4).map(call_ids, (id) => deleteAtVapi(context, id));
  return { vapi_calls: deleted.filter(Boolean).length };
}

/** A service looks for one customer id at a time, so it is asked again for each merged duplicate. */
const services = HOLDERS.map(
  ({ name, erase }): Step => ({
    name,
    async erase(context, person) {
      const duplicates = (person.merged_ids ?? []).map((customer_id) => ({ customer_id, call_ids: [], phones: [] }));
      const parts: Counts[] = [];
      for (const each of [person, ...duplicates]) parts.push(await context.ask(erase, each));
      return totalOf(parts);
    },
  }),
);

/** The other services may still ask identity about the person, and their erasing may publish facts. */
export const LOCAL_STAGES: Step[][] = [
  services.filter(({ name }) => name !== 'identity'),
  services.filter(({ name }) => name === 'identity'),
  [{ name: 'compliance', erase: eraseOwnWork }],
];
export const STAGES: Step[][] = [...LOCAL_STAGES, [{ name: 'vapi', erase: eraseAtVapi }]];

/** A stage's steps run together, so one service that is down keeps no other from its part. */
export async function inStages(stages: Step[][], run: (step: Step) => Promise<unknown>): Promise<void> {
  const inTurn = async (step: Step): Promise<unknown> => {
    await giveWay();
    return run(step);
  };
  for (const stage of stages) await allFinished(stage.map(inTurn));
}
