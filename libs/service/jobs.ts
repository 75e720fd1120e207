import type { z } from 'zod';

/** Timed work, private to one service. A job runs at least once, so its handler must bear a repeat. */
export interface JobType<Payload extends z.ZodType = z.ZodType> {
  name: string;
  payload: Payload;
  timeoutMs: number;
  /** What it does, in words for the owner, such as "Sending a text". */
  task?: string;
}

export function defineJob<Payload extends z.ZodType>(
  name: string,
  payload: Payload,
  { timeoutMs = 30_000, task }: Partial<Pick<JobType, 'timeoutMs' | 'task'>> = {},
): JobType<Payload> {
  return { name, payload, timeoutMs, task };
}
