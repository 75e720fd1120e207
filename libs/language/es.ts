import type { Phrases } from './languages.ts';

export const es: Phrases = {
  name: 'Spanish',
};
