import { nothing } from './fields.ts';
import { defineRpc, type Rpc } from './requests.ts';
import type { ServiceName } from './service-names.ts';

/** Every service answers this. */
export function pingOf(service: ServiceName): Rpc<typeof nothing, typeof nothing> {
  return defineRpc(service, 'ping', {
    summary: 'Answer once the database does.',
    callers: ['gateway'],
    request: nothing,
    reply: nothing,
    timeoutMs: 1500,
  });
}
