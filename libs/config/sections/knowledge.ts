import { z } from 'zod';

const path = z
  .string()
  .trim()
  .min(1)
  .refine((name) => !/\.(pdf|docx?|rtf|odt|pages|xlsx?)$/i.test(name), 'Save this file as Markdown or plain text.');

/** Under `reception`. */
export const knowledgeKeys = {
  knowledge: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(path))
    .default([])
    .describe('Markdown or text files that answer callers, or folders of them, relative to the site file.'),
};
