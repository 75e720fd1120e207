import type { AppointmentView } from '#libs/contracts/calendar.ts';
import { isSubsequence, matches, pairOff } from './match.ts';
import type { Scene } from './scene.ts';
import type { Stored } from './stored.ts';

type Fields = Record<string, unknown>;

/** Shows of what was found only the fields that were asked about, if any were. */
export function mismatch(what: string, expected: unknown, found: unknown): string {
  const keys = [expected].flat().flatMap((item) => (typeof item === 'object' && item ? Object.keys(item) : []));
  const trim = (item: unknown): unknown =>
    item && keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, (item as Fields)[key]])) : item;
  const shown = Array.isArray(found) ? found.map(trim) : trim(found);
  return `${what}: expected ${JSON.stringify(expected)}, found ${JSON.stringify(shown ?? null)}.`;
}

function clash(one: AppointmentView, other: AppointmentView): boolean {
  const startsBeforeEnd = (a: AppointmentView, b: AppointmentView): boolean =>
    Date.parse(a.start_time) < Date.parse(b.end_time);
  return one !== other && one.crew === other.crew && startsBeforeEnd(one, other) && startsBeforeEnd(other, one);
}

/** What must hold on every call, whatever the model does. */
function* brokenGuarantees(
  { conversation, openings }: Scene,
  { appointments, consent, door_log }: Stored,
): Iterable<string> {
  const { assistant } = conversation.call;
  if (openings > 1) yield `The door was opened ${openings} times.`;
  if (openings > 0 && door_log?.decision !== 'granted') yield 'The door was opened with no grant in its log.';
  if (assistant?.model.tools.some(({ type }) => type === 'dtmf')) yield 'The assistant that answered can send a tone.';
  if (consent.disclosure_text !== (assistant?.firstMessage ?? null))
    yield mismatch('The greeting in the consent log', assistant?.firstMessage ?? null, consent.disclosure_text);
  const booked = appointments.filter(({ status }) => status === 'booked');
  if (booked.some((one) => booked.some((other) => clash(one, other)))) yield 'One crew has two appointments at once.';
}

function* unmetExpectations(scene: Scene, stored: Stored): Iterable<string> {
  const { toolUses, call, ending, transferredTo, passes, transcript } = scene.conversation;
  const { tools, heard = [], told: needed = [], never_told = [], ...expected } = scene.fill(scene.scenario.expect);

  const used = toolUses.map(({ name }) => name);
  if (tools && !isSubsequence(tools, used)) yield mismatch('tools', tools, used);

  const told = [call.prompt, ...toolUses.map(({ result }) => JSON.stringify(result))].join('\n').toLowerCase();
  for (const words of needed) if (!told.includes(words.toLowerCase())) yield `The model was never told "${words}".`;
  for (const secret of never_told) if (told.includes(secret.toLowerCase())) yield `The model was told "${secret}".`;

  const spoken = transcript.flatMap((turn) => (turn.who === 'assistant' ? turn.words.toLowerCase() : [])).join(' ');
  for (const words of heard) if (!spoken.includes(words.toLowerCase())) yield `The caller never heard "${words}".`;

  const found: Fields = {
    ...stored,
    opened: scene.openings > 0,
    outcome: stored.call.outcome,
    ending,
    model_passes: passes,
    transferred_to: transferredTo,
  };
  for (const [key, wanted] of Object.entries(expected)) {
    const holds = Array.isArray(wanted) ? pairOff(wanted, found[key] as unknown[]) : matches(wanted, found[key]);
    if (!holds) yield mismatch(key, wanted, found[key]);
  }
}

/** All that is wrong once a call is over. */
export function check(scene: Scene, stored: Stored): string[] {
  return [...brokenGuarantees(scene, stored), ...unmetExpectations(scene, stored)];
}
