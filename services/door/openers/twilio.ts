import { toneOf } from '#libs/config/sections/door.ts';
import { doorOf } from '#libs/config/sites.ts';
import { controlCall } from '#libs/vapi/control.ts';
import { WELCOME } from '../rules/replies.ts';
import type { Opener } from './opener.ts';

/** New TwiML takes the call from the assistant, so Twilio says the welcome, after the tone. */
export const twilio: Opener = ({ site, call, signal }) => {
  const twiml = `<Response><Play digits="${toneOf(doorOf(site))}"/><Pause length="1"/><Say>${WELCOME}</Say><Hangup/></Response>`;
  return controlCall(site, call.control_url, { do: 'run_twiml', twiml }, signal);
};
