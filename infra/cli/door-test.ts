import { setTimeout as sleep } from 'node:timers/promises';
import type { Item } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { SiteClient } from './client.ts';
import { describeStatus } from './door-status.ts';

type LogEntry = Item<'GET door-log'>;
type Report = (step: { step: string } & Record<string, unknown>, sentence: string) => void;

const POLL_MS = 250;

/** The steps that a call has reached so far. */
function stepsOf({ decision, reason, misses, opener, opening, ended }: LogEntry): Record<string, string> {
  const fix = reason === 'not_callbox' ? " Put the callbox's number in door.callers." : '';
  return {
    call: 'A call came in.',
    ...(misses > 0 && { missed: 'Something other than the PIN was heard. Key it in again, then press #.' }),
    ...(decision && { [decision]: `Decision: ${decision} (${reason}).${fix}` }),
    ...(opener && { opener: `The ${opener} opener's request: ${opening}.` }),
    ...(ended && !decision && { ended: 'The call ended with no decision.' }),
  };
}

/** Reports the steps of each call that is not `known`, until the pass has reached the opener. */
async function follow(
  api: SiteClient,
  pass: Item<'GET passes'>,
  known: Set<string>,
  until: number,
  report: Report,
): Promise<LogEntry | undefined> {
  const reported = new Set<string>();
  for (; Date.now() < until; await sleep(POLL_MS)) {
    const { items } = await api.send('GET door-log', { limit: 20 });
    for (const entry of items.reverse()) {
      const isOurs = entry.pass_id === pass.id;
      if (known.has(entry.vapi_call_id) && !isOurs) continue;
      for (const [step, sentence] of Object.entries(stepsOf(entry))) {
        if (!reported.has(entry.vapi_call_id + step)) report({ step, ...entry }, sentence);
        reported.add(entry.vapi_call_id + step);
      }
      if (isOurs && entry.opener) return entry;
    }
  }
  return undefined;
}

/** Lets an installer at the callbox hear the door release. It fails unless the opener's request is accepted. */
export async function testDoor(api: SiteClient, seconds: number, report: Report): Promise<void> {
  const status = await api.send('GET door');
  if (status.state === 'off' || status.locked_out.includes('pin')) throw new SetupError(describeStatus(status));
  const earlier = await api.send('GET door-log');
  const until = Date.now() + seconds * 1000;
  const body = { kind: 'pin', label: 'Door test', uses: 1, after_hours: true, until: new Date(until).toISOString() };
  const pass = await api.send('POST passes', body);
  report({ step: 'pin', pin: pass.value }, `Ring from the callbox, and key in ${pass.value} then #. It works once.`);

  const known = new Set(earlier.items.map(({ vapi_call_id }) => vapi_call_id));
  const entry = await follow(api, pass, known, until, report);
  if (!entry) throw new SetupError('The PIN expired unused. If no call came in, run "foyer doctor".');
  if (entry.opening !== 'accepted') throw new SetupError('The opener failed. Check it, or set another door.opener.');
  report(
    { step: 'done' },
    'Did you hear the door release? If not, check door.digits, add door.repeats, or set another door.opener.',
  );
}
