import { en } from './en.ts';
import { es } from './es.ts';

export type Phrases = typeof en;

/** Each language that Foyer speaks, by its ISO 639-1 code. */
export const PHRASES = { en, es } satisfies Record<string, Phrases>;

export type Language = keyof typeof PHRASES;
export const LANGUAGES = Object.keys(PHRASES) as [Language, ...Language[]];

/** The first of the wishes that the site speaks, else the site's first language. */
export function languageAt(site: { languages: Language[] }, ...wishes: unknown[]): Language {
  const spoken = wishes.find((wish): wish is Language => site.languages.includes(wish as Language));
  return spoken ?? site.languages[0] ?? 'en';
}

/** The site's languages, with one of them first. */
export function startingWith(site: { languages: Language[] }, first: Language): Language[] {
  return [...new Set([first, ...site.languages])];
}
