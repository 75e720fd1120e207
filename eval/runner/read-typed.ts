import { readText } from '#libs/config/read-site.ts';

/** YAML as the site reader takes it: with any line ends, and pasted no-break spaces as spaces. */
export function readTyped(file: string): string {
  return readText(file).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
}
