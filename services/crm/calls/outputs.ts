import { LRUCache } from 'lru-cache';
import type { Output } from '#libs/contracts/answer.ts';
import type { Report } from '#libs/contracts/call.ts';
import { noteLateQuestion } from '#libs/contracts/knowledge.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import type { Context } from '#libs/service/context.ts';
import { shorten } from '#libs/text/shorten.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';

/** What is worked out after each call. A report names its outputs as they are named here. */
export const OUTPUTS: Output[] = [
  { name: 'summary', description: 'One or two sentences: what the caller wanted, and how it was left.' },
  {
    name: 'category',
    description: 'The main reason for the call.',
    choices: [
      'booking',
      'reschedule',
      'cancellation',
      'question',
      'billing',
      'complaint',
      'emergency',
      'spam',
      'other',
    ],
  },
  { name: 'sentiment', description: "The caller's mood at the end.", choices: ['positive', 'neutral', 'negative'] },
  {
    name: 'unanswered',
    description:
      'A question about the business that the assistant could not answer, without personal details. Empty if there was none.',
  },
];

const NAMES = OUTPUTS.map(({ name }) => name);

const outputsDrifted = defineProblem(
  'outputs_drifted',
  ({ names }: { names: string }) =>
    `A report had outputs named ${names}, which were not kept. The call is stored. Name them ${NAMES.join(', ')} in Vapi.`,
);

/** Raises a problem for outputs that we cannot place. Every call of a drifted assistant has them, so repeats are held back. */
export class DriftWatch {
  readonly #alerted = new LRUCache<string, true>({ max: 1000, ttl: 10 * MINUTE_MS });

  check(context: Context, { outputs }: Report): void {
    const strange = Object.keys(outputs).filter((name) => !NAMES.includes(name));
    if (strange.length === 0) return;
    const names = strange.sort().join(', ').slice(0, 200);
    const key = `${context.site.id} ${names}`;
    if (this.#alerted.has(key)) return;
    this.#alerted.set(key, true);
    context.raise(outputsDrifted, { names, until: new Date(+context.now + DAY_MS) });
  }
}

/** Covers a call that ended before the assistant noted what it could not answer. */
export async function noteUnanswered(context: Context, { call, line, outputs }: Report): Promise<void> {
  const question = outputs.unanswered?.trim() ?? '';
  // Models fill an empty string with a word such as "none".
  if (line !== 'reception' || !question.includes(' ')) return;
  await context.ask(noteLateQuestion, { call_id: call.id, question: shorten(question, 400) });
}
