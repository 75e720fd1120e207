import { ask } from '#libs/bus/requests.ts';
import type { Call } from '#libs/contracts/call.ts';
import { answerReception, callDetails } from '#libs/contracts/crm.ts';
import { answerDoor } from '#libs/contracts/door.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { toVapiAnswer } from '#libs/vapi/assistant.ts';
import { answerWithOffice } from '#libs/vapi/transfer.ts';
import type { Gateway } from '../gateway.ts';
import { credentialsOf } from './credentials.ts';
import { asWebCall, expectCall, type Received } from './receive.ts';

const LONGEST_RING_MS = 2 * MINUTE_MS;

/**
 * Vapi shows a number's settings, and so its token, to every server that the assistant uses. Where some of those are
 * other people's, the token proves nothing, and Vapi itself must confirm that this caller is ringing now.
 */
async function isVouchedFor({ bus, now }: Gateway, { site, line, access }: Received, call: Call): Promise<boolean> {
  if (access.scope !== 'number' || !site[line]?.extra_tools.length) return true;
  const origin = { site: site.id, call_id: call.id };
  const real = await ask(bus, callDetails, { call_id: call.id }, origin).catch(() => undefined);
  const age = now().getTime() - Date.parse(real?.call.created_at ?? '');
  return !!real?.known && real.call.from === call.from && age < LONGEST_RING_MS;
}

export async function answer(gateway: Gateway, received: Received, publicUrl: string): Promise<object> {
  const { bus, load, log } = gateway;
  const { site, line } = received;
  const claimed = expectCall(received, 'assistant-request');
  const origin = { site: site.id, call_id: claimed.id };
  const isVouched = await isVouchedFor(gateway, received, claimed);
  if (!isVouched) log.warn(origin, 'Vapi did not confirm this call, so its caller id is not believed');
  const credentials = credentialsOf(site, line);
  const call = isVouched ? claimed : asWebCall(claimed.id);
  const token = isVouched ? credentials.tokenFor(call.id, call.from ?? '') : credentials.webToken;
  const server = { url: `${publicUrl}/vapi/${site.id}/${line}`, token };
  if (!isVouched && line === 'door') return toVapiAnswer(site, line, answerWithOffice(site, claimed), server);

  const built = await load
    .admit(site.id, () => ask(bus, line === 'door' ? answerDoor : answerReception, { call, server }, origin))
    .catch((err) => log.error({ ...origin, err }, 'No assistant could be built, so the call goes to the office'));
  return toVapiAnswer(site, line, built ?? answerWithOffice(site, claimed), server);
}
