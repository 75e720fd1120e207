import type { Site } from '#libs/config/site.ts';
import type { Transfer } from '#libs/contracts/answer.ts';
import { postJson } from '#libs/http/post-json.ts';
import { type TonePlan, toneAssistant } from './assistant.ts';
import { destinationOf } from './transfer.ts';

/** What the server can do to a live call. */
export type Command =
  | { do: 'transfer'; to: Transfer; say?: string }
  | { do: 'say_and_hang_up'; say: string }
  | { do: 'run_twiml'; twiml: string }
  | { do: 'send_sip_key'; key: string; ms: number }
  | { do: 'hand_off_for_tone'; plan: TonePlan };

/** `refused` is a definite no, so something else may be tried. After `unknown`, the command may have been obeyed. */
export type ControlOutcome = 'accepted' | 'refused' | 'unknown';

export function isVapiUrl(site: Site, address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { origin, protocol, hostname } = new URL(address);
  return origin === new URL(site.vapi.api_url).origin || (protocol === 'https:' && /(^|\.)vapi\.ai$/.test(hostname));
}

function toVapiCommand(site: Site, command: Command): object {
  switch (command.do) {
    case 'transfer':
      return { type: 'transfer', destination: destinationOf(command.to), content: command.say };
    case 'say_and_hang_up':
      return { type: 'say', content: command.say, endCallAfterSpoken: true };
    case 'run_twiml':
      return { type: 'send-transport-message', message: { transport: 'twilio', twiml: command.twiml } };
    case 'send_sip_key': {
      const headers = { 'Content-Type': 'application/dtmf-relay' };
      const body = `Signal=${command.key}\r\nDuration=${command.ms}\r\n`;
      return { type: 'send-transport-message', message: { transport: 'vapi.sip', sipVerb: 'INFO', headers, body } };
    }
    case 'hand_off_for_tone': {
      const assistant = toneAssistant(site, command.plan);
      return {
        type: 'handoff',
        destination: { type: 'assistant', assistant, contextEngineeringPlan: { type: 'none' } },
      };
    }
  }
}

/** Sends one command to a live call, and never repeats it. */
export async function controlCall(
  site: Site,
  controlUrl: string | undefined,
  command: Command,
  signal: AbortSignal,
): Promise<ControlOutcome> {
  if (!controlUrl || !isVapiUrl(site, controlUrl)) return 'refused';
  try {
    const status = await postJson(controlUrl, toVapiCommand(site, command), signal);
    if (status >= 200 && status < 300) return 'accepted';
    return status >= 400 && status < 500 && status !== 408 ? 'refused' : 'unknown';
  } catch {
    return 'unknown';
  }
}
