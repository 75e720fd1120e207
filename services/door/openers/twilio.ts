import { toneOf } from '#libs/config/sections/door.ts';
import { doorOf } from '#libs/config/sites.ts';
import { PHRASES } from '#libs/language/languages.ts';
import { controlCall } from '#libs/vapi/control.ts';
import type { Opener } from './opener.ts';

/** New TwiML takes the call from the assistant, so Twilio says the welcome, after the tone. */
export const twilio: Opener = ({ site, call, language, signal }) => {
  const welcome = `<Say language="${language}-${new Intl.Locale(language).maximize().region}">${PHRASES[language].door.welcome}</Say>`;
  const twiml = `<Response><Play digits="${toneOf(doorOf(site))}"/><Pause length="1"/>${welcome}<Hangup/></Response>`;
  return controlCall(site, call.control_url, { do: 'run_twiml', twiml }, signal);
};
