import { z } from 'zod';
import { oneOrMore } from '../fields.ts';

const path = z
  .string()
  .trim()
  .min(1)
  .refine((name) => !/\.(pdf|docx?|rtf|odt|pages|xlsx?)$/i.test(name), 'Save this file as Markdown or plain text.');

/** Under `reception`. */
export const knowledgeKeys = {
  knowledge: oneOrMore(z.array(path))
    .default([])
    .describe('Markdown or text files that answer callers, or folders of them, relative to the site file.'),
};
