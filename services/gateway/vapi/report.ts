import { composeFact, publish } from '#libs/bus/publish.ts';
import { ask } from '#libs/bus/requests.ts';
import { hangUp } from '#libs/contracts/door.ts';
import { callEnded } from '#libs/contracts/events/shared.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { whoCalled } from '#libs/contracts/identity.ts';
import { takingIn } from '#libs/service/bunches.ts';
import { giveWay } from '#libs/service/give-way.ts';
import { readReport } from '#libs/vapi/report.ts';
import { withoutUnlistedCodes } from '#libs/vapi/without-codes.ts';
import type { Gateway } from '../gateway.ts';
import { expectCall, type Received } from './receive.ts';

const OK = { ok: true };

/** Anything but 200 makes Vapi send the message again. */
export async function acceptReport({ bus, load, now, log }: Gateway, received: Received): Promise<object> {
  const { site, line, message } = received;
  if (message.type === 'end-of-call-report') {
    const call = expectCall(received, message.type);
    const about = { site: site.id, call_id: call.id };
    const store = async (): Promise<object> => {
      await giveWay();
      const report = readReport(message, call, line);
      const wasSent = async (): Promise<boolean | undefined> =>
        (await ask(bus, whoCalled, [{ call: report.call }], about))[0]?.code_sent;
      const data = await withoutUnlistedCodes(site, report, wasSent);
      await takingIn(publish(bus, composeFact(callEnded, { ...about, id: call.id, at: now(), data })));
      return OK;
    };
    // Reports have a share of their own, so that a flood of them cannot have the site's live calls refused.
    const stored = await load
      .admit(`${site.id}/reports`, store)
      .catch((err) => log.error({ ...about, err }, 'A report could not be stored'));
    if (!stored) throw new Failure('unavailable', 'The report could not be stored. Send it again.');
  } else if (line === 'door' && message.type === 'status-update' && message.status === 'ended') {
    const { id } = expectCall(received, message.type);
    await ask(bus, hangUp, { call_id: id }, { site: site.id, call_id: id });
  }
  return OK;
}
