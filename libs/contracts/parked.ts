import { z } from 'zod';
import { nothing } from './fields.ts';
import { defineRpc, type Rpc } from './requests.ts';
import { SERVICE_NAMES, type ServiceName } from './service-names.ts';

/** Work that kept failing. It waits on the `parked` stream until someone replays it. */
const parkedWork = z.object({
  site: z.string(),
  service: z.enum(SERVICE_NAMES),
  /** The consumer or job that failed. */
  worker: z.string(),
  task: z.string().optional(),
  call_id: z.string().optional(),
  customer_id: z.string().optional(),
  error: z.string(),
  at: z.iso.datetime(),
  payload: z.unknown(),
});
export type ParkedWork = z.infer<typeof parkedWork>;

export const replayed = z.object({
  note: z.string().optional().describe('Why the work ended without being done, if it did'),
});

/** Every service answers this, and the next. */
export function replayIn(service: ServiceName): Rpc<typeof parkedWork, typeof replayed> {
  return defineRpc(service, 'replay', {
    summary: 'Run parked work once more.',
    callers: ['compliance'],
    request: parkedWork,
    reply: replayed,
    timeoutMs: 120_000,
  });
}

export function abandonIn(service: ServiceName): Rpc<typeof parkedWork, typeof nothing> {
  return defineRpc(service, 'abandon', {
    summary: 'Note that parked work will never be done.',
    callers: ['compliance'],
    request: parkedWork,
    reply: nothing,
  });
}
