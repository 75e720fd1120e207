import { ask } from '#libs/bus/requests.ts';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { startOfChat } from '#libs/contracts/crm.ts';
import type { Gateway } from '../gateway.ts';
import { asWebCall } from './receive.ts';

/** Each turn of a chat may have a new id. All of them count as one call, under the first turn's. */
export async function wholeChat(
  { bus, log }: Gateway,
  site: Site,
  turn: { chat_id: string; previous_id?: string },
): Promise<Call | undefined> {
  try {
    return asWebCall((await ask(bus, startOfChat, turn, { site: site.id })).call_id);
  } catch (err) {
    log.warn({ site: site.id, err }, 'The start of a chat could not be found');
    return undefined;
  }
}
