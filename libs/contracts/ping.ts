import { nothing } from './fields.ts';
import { defineRpc, type Rpc } from './requests.ts';
import type { ServiceName } from './service-names.ts';

/** Every service answers this. */
export function pingOf(service: ServiceName): Rpc<typeof nothing, typeof nothing> {
  const summary = 'Answer once the database does.';
  return defineRpc(service, 'ping', {
    summary,
    callers: ['gateway'],
    request: nothing,
    reply: nothing,
    timeoutMs: 1500,
  });
}
