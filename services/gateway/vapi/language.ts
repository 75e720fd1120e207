import { ask } from '#libs/bus/requests.ts';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { callLanguage } from '#libs/contracts/identity.ts';
import type { Language } from '#libs/language/languages.ts';
import type { Gateway } from '../gateway.ts';

/** The language that the model named, else the call's own. Identity keeps that, so any replica can serve any turn. */
export async function languageOn(
  { bus }: Gateway,
  site: Site,
  call: Call,
  named: Language | undefined,
): Promise<string | undefined> {
  if (site.languages.length === 1) return undefined;
  const origin = { site: site.id, call_id: call.id };
  const known = await ask(bus, callLanguage, { call, language: named }, origin).catch(() => undefined);
  return named ?? known?.language ?? undefined;
}
