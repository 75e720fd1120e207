import type { Site } from '#libs/config/site.ts';
import { Twilio } from './texts/twilio.ts';

/** Reads the account and its number without texting. Gives a description, or throws an error that names the fix. */
export async function checkTwilio(site: Site): Promise<string> {
  if (!site.twilio) return 'not set up';
  const { from, messaging_service_sid } = site.twilio;
  const twilio = new Twilio(site.twilio);
  const { friendly_name, status, type } = await twilio.account();
  if (status !== 'active') throw new Error(`The Twilio account is ${status}. Reactivate it in Twilio's console.`);
  if (from && !(await twilio.canTextFrom(from))) {
    throw new Error(`This account cannot text from ${from}. Put one of its SMS numbers in twilio.from.`);
  }
  const trial = type === 'Trial' ? '; a trial account texts only verified numbers' : '';
  return `account "${friendly_name}", sending from ${from ?? messaging_service_sid}${trial}`;
}
