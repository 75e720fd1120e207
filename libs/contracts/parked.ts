import { z } from 'zod';
import { nothing } from './fields.ts';
import { defineRpc, type Rpc } from './requests.ts';
import { SERVICE_NAMES, type ServiceName } from './service-names.ts';

/** How alerts about failing work begin. The console tells them apart by this. */
export const STILL_TRYING = 'Still trying:';
export const PARKED = 'Parked:';

/** Work that kept failing. It waits on the `parked` stream until someone replays it. */
const parkedWork = z.object({
  site: z.string(),
  service: z.enum(SERVICE_NAMES),
  /** The consumer or job that failed. */
  worker: z.string(),
  call_id: z.string().optional(),
  customer_id: z.string().optional(),
  error: z.string(),
  at: z.iso.datetime(),
  payload: z.unknown(),
});
export type ParkedWork = z.infer<typeof parkedWork>;

/** Every service answers this. */
export function replayIn(service: ServiceName): Rpc<typeof parkedWork, typeof nothing> {
  return defineRpc(service, 'replay', {
    summary: 'Run parked work once more.',
    callers: ['compliance'],
    request: parkedWork,
    reply: nothing,
    timeoutMs: 120_000,
  });
}
