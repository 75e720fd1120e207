// `foyer doctor --call`: follows one real call, and says what to mend where it stops.

import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { atSite, connect } from '../cli/client.ts';
import type { Finding } from './finding.ts';
import type { LocalOptions } from './local-sites.ts';

type Api = ReturnType<typeof atSite>;

export interface TestCallOptions extends LocalOptions {
  door?: boolean;
  /** How many seconds each step may take. */
  wait: number;
}

/** A call that Foyer answered, and in words the first tool that it used. */
interface Heard {
  id: string;
  tool: string | undefined;
}

const POLL_MS = 300;
const TOOL_LOG_LAG_SECONDS = 5;

const WHAT_TO_SAY: Record<Line, string> = {
  reception: 'ask for an appointment tomorrow',
  door: 'say a name that has no pass',
};

const FIXES = {
  answer:
    'No call reached Foyer. Run "foyer vapi sync", and look for the call in Vapi\'s call logs. If it is not there, the number or its forwarding is wrong.',
  tool: "The assistant used none of Foyer's tools. In Vapi's call logs, look for an error from the model, the voice or the transcriber, and for a tool request that failed.",
  report:
    'No report came. Hang up, and check that your proxy takes bodies of 8 MB. Then look for a failed end-of-call-report in Vapi\'s logs, and at "foyer status".',
  recording:
    'No recording was archived. Check that recording is allowed in your Vapi account and that vapi.api_key is set. "foyer events parked" shows a download that failed.',
};

async function latestCalls(api: Api, line: Line): Promise<Heard[]> {
  if (line === 'reception') {
    const { items } = await api.send('GET answered-calls');
    return items.map(({ vapi_call_id: id, tools: [used] }) => ({ id, tool: used && `${used.name}: ${used.status}` }));
  }
  const { items } = await api.send('GET door-log', { limit: 10 });
  return items.map(({ vapi_call_id: id, misses, visitor }) => ({
    id,
    tool: misses > 0 || visitor ? 'the visitor was checked' : undefined,
  }));
}

function unlessMissing(error: { status?: number }): undefined {
  if (error.status !== 404) throw error;
  return undefined;
}

/** Gives each step as it happens. It stops at one without which the later ones cannot come. */
export async function* followCall(
  sites: Site[],
  options: TestCallOptions,
  tell: (words: string) => void,
): AsyncGenerator<Finding> {
  const line = options.door || !sites.some(({ reception }) => reception) ? 'door' : 'reception';
  const [site, another] = sites.filter((each) => each[line]);
  if (!site) throw new SetupError(`No site has a ${line}.`);
  if (another) throw new SetupError('Name the site that you will ring with --site.');
  const api = atSite(connect(options), site.id);

  async function waitFor<Found>(
    look: () => Promise<Found | undefined>,
    seconds = options.wait,
  ): Promise<Found | undefined> {
    for (const until = Date.now() + seconds * 1000; Date.now() < until; await sleep(POLL_MS)) {
      const found = await look();
      if (found) return found;
    }
    return look();
  }
  const step = (name: keyof typeof FIXES, found: string | undefined): Finding => ({
    name: `call: ${name}`,
    ok: !!found,
    detail: found ?? FIXES[name],
  });

  const earlier = new Set((await latestCalls(api, line)).map(({ id }) => id));
  const from = line === 'door' ? ' from the callbox' : '';
  tell(`Ring ${site[line]?.numbers[0] ?? 'the number'}${from} now, ${WHAT_TO_SAY[line]}, and then hang up.`);
  const id = await waitFor(async () => (await latestCalls(api, line)).find((call) => !earlier.has(call.id))?.id);
  yield step('answer', id && `Foyer answered call ${id}`);
  if (!id) return;

  const toolUsed = async (): Promise<string | undefined> =>
    (await latestCalls(api, line)).find((call) => call.id === id)?.tool;
  const stored = () => api.send('GET calls/:id', { id }).catch(unlessMissing);
  const hasMoved = await waitFor(async () => (await toolUsed()) ?? (await stored()));
  // A tool's entry in the log may come a moment after a quick report.
  yield step('tool', hasMoved && (await waitFor(toolUsed, TOOL_LOG_LAG_SECONDS)));

  const call = await waitFor(stored);
  yield step('report', call && `the call is stored (${call.ended_reason})`);
  if (!call || (line === 'door' && !site.door?.record)) return;

  const recording = await waitFor(() => api.send('GET calls/:id/recording', { id }).catch(unlessMissing));
  yield step('recording', recording && `${recording.size} bytes are archived`);
}
