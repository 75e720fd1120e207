import { composeFact, publish } from '#libs/bus/publish.ts';
import { ask } from '#libs/bus/requests.ts';
import { hangUp } from '#libs/contracts/door.ts';
import { callEnded } from '#libs/contracts/events/shared.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { readReport } from '#libs/vapi/report.ts';
import type { Gateway } from '../gateway.ts';
import { expectCall, type Received } from './receive.ts';

/** Anything but 200 makes Vapi send the message again. */
export async function acceptReport({ bus, load, now, log }: Gateway, received: Received): Promise<object> {
  const { site, line, message } = received;
  if (message.type === 'end-of-call-report') {
    const call = expectCall(received, message.type);
    const fields = { site: site.id, id: call.id, call_id: call.id, at: now(), data: readReport(message, call, line) };
    await load
      .admit(site.id, () => publish(bus, composeFact(callEnded, fields)))
      .catch((err) => {
        log.error({ site: site.id, call_id: call.id, err }, 'A report could not be stored');
        throw new Failure('unavailable', 'The report could not be stored. Send it again.');
      });
  } else if (line === 'door' && message.type === 'status-update' && message.status === 'ended') {
    const { id } = expectCall(received, message.type);
    await ask(bus, hangUp, { call_id: id }, { site: site.id, call_id: id });
  }
  return { ok: true };
}
