import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { type Language, languageAt, PHRASES, startingWith } from '#libs/language/languages.ts';
import { asPromptText } from '#libs/vapi/prompt.ts';

/** One text is in the site's first language. */
function ownGreeting(site: Site, language: Language): string | undefined {
  const { greeting } = receptionOf(site);
  if (typeof greeting !== 'string') return greeting?.[language];
  return language === languageAt(site) ? greeting : undefined;
}

/** Each discloses too, so that a caller has been told in whichever they go on to use, with nothing left to the model. */
export function offersOfLanguages(site: Site, first: Language): string[] {
  const [, ...others] = startingWith(site, first);
  return others.map((other) => PHRASES[other].desk.alsoSpoken);
}

/** The first words, exactly as the consent log keeps them. */
export function greetingOf(site: Site, language: Language): string {
  const { desk } = PHRASES[language];
  const offers = offersOfLanguages(site, language);
  const own = ownGreeting(site, language);
  const parts = own
    ? [own, ...offers]
    : [desk.disclosure(site.name, receptionOf(site).assistant_name), ...offers, desk.howCanIHelp];
  return asPromptText(parts.join(' '));
}
