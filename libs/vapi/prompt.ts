import { readFileSync } from 'node:fs';
import { packagePath } from '#libs/files/package-files.ts';

/** Vapi runs prompts through Liquid, so someone's words must hold no braces. */
export function withoutTemplates(words: string): string {
  return words.replace(/[{}]/g, '');
}

/** Someone's words, on one line of a prompt. */
export function asPromptText(words: string): string {
  return withoutTemplates(words).replace(/\s+/g, ' ');
}

/** Reads a prompt file, and gives a function that fills its `$name` blanks. Values are not searched for blanks. */
export function loadPrompt<Blank extends string>(...path: string[]): (values: Record<Blank, string>) => string {
  const template = readFileSync(packagePath(...path), 'utf8').trim();
  return (values) => template.replace(/\$([a-z_]+)/g, (blank, name: Blank) => values[name] ?? blank);
}
