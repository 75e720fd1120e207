import type { About } from './facts.ts';

/** Something that can go wrong, declared beside the code that raises and resolves it. */
export interface ProblemKind<Facts extends object = never> {
  name: string;
  /** For the owner: what failed, and what to do. They hold no personal data. */
  words(facts: Facts): string;
}

/** What any problem may say about one occurrence. */
export interface Occurrence extends About {
  /** The id of the thing at fault. Each thing's problem is raised and resolved apart from the others'. */
  concerns?: string;
  /** An error or some text, for an engineer. Addresses, numbers and links are taken out. */
  cause?: unknown;
  /** When it stops mattering, if nothing has resolved it by then. */
  until?: Date;
  /** The request, job or poller that met it. The default is the kind's name. */
  step?: string;
}

export function defineProblem<Facts extends object = object>(
  name: string,
  words: string | ((facts: Facts) => string),
): ProblemKind<Facts> {
  return { name, words: typeof words === 'string' ? () => words : words };
}

// The rest are raised for every service, by the code that it runs on.

/** What a job, consumer or poller does, for one that does not say. */
export const SOME_TASK = 'Some work in the background';

export const workFailing = defineProblem(
  'work_failing',
  ({ task }: { task: string }) => `${task} keeps failing. Foyer is still trying, and this clears once it works.`,
);

/** The console does not list it, as parked work has a list of its own. */
export const workParked = defineProblem(
  'work_parked',
  ({ task }: { task: string }) => `${task} failed, and Foyer has stopped trying. Retry it, or give it up.`,
);

export const requestFailed = defineProblem('request_failed', ({ onCall }: { onCall: boolean }) =>
  onCall
    ? 'Foyer could not do something that a call needed. Look at the call, and ring the caller if they were left waiting.'
    : 'Foyer could not answer a request. If this keeps happening, show the details to whoever runs your server.',
);
