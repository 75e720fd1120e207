import { ask } from '#libs/bus/requests.ts';
import { answerReception } from '#libs/contracts/crm.ts';
import { answerDoor } from '#libs/contracts/door.ts';
import { toVapiAnswer } from '#libs/vapi/assistant.ts';
import { answerWithOffice } from '#libs/vapi/transfer.ts';
import type { Gateway } from '../gateway.ts';
import { credentialsOf } from './credentials.ts';
import { expectCall, type Received } from './receive.ts';

export async function answer({ bus, load, log }: Gateway, received: Received, publicUrl: string): Promise<object> {
  const { site, line } = received;
  const call = expectCall(received, 'assistant-request');
  const server = { url: `${publicUrl}/vapi/${site.id}/${line}`, token: credentialsOf(site, line).tokenFor(call.id) };
  const origin = { site: site.id, call_id: call.id };
  const rpc = line === 'door' ? answerDoor : answerReception;
  const built = await load
    .admit(site.id, () => ask(bus, rpc, { call, server }, origin))
    .catch((err) => log.error({ ...origin, err }, 'No assistant could be built, so the call goes to the office'));
  return toVapiAnswer(site, line, built ?? answerWithOffice(site, call), server);
}
