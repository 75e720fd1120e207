import { z } from 'zod';
import { unclosedComment } from '#libs/text/comments.ts';
import { oneOrMore } from '../fields.ts';

// Indexing holds up the process, for about a second at this size.
export const MAX_KNOWLEDGE_BYTES = 1024 * 1024;
export const TOO_MUCH_KNOWLEDGE = 'The knowledge documents hold over 1 MB. Keep only what callers ask about.';

const path = z
  .string()
  .trim()
  .min(1)
  .refine((name) => !/\.(pdf|docx?|rtf|odt|pages|xlsx?)$/i.test(name), 'Save this file as Markdown or plain text.');

/** Why a text cannot be a document, if it cannot. */
export function faultOfDocument(text: string): string | undefined {
  if (text.includes('\0')) return 'This is not UTF-8 text. Save it as UTF-8.';
  const line = unclosedComment(text);
  return line ? `The comment on line ${line} never ends. Close it with -->.` : undefined;
}

const document = z.strictObject({
  name: z.string().trim().min(1).max(300).describe("Its title. A file's is its path from the site's folder."),
  text: z
    .string()
    .superRefine((text, context) => {
      const message = faultOfDocument(text);
      if (message) context.addIssue({ code: 'custom', message });
    })
    .describe('Markdown or plain text. Callers never hear a comment.'),
});
export type KnowledgeDocument = z.output<typeof document>;

/** Under `reception`. */
export const knowledgeKeys = {
  knowledge: oneOrMore(z.array(path))
    .default([])
    .describe('Markdown or text files that answer callers, or folders of them, relative to the site file.'),
  documents: z
    .array(document)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'Give each document a name of its own.')
    .refine(
      (all) => all.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) <= MAX_KNOWLEDGE_BYTES,
      TOO_MUCH_KNOWLEDGE,
    )
    .default([])
    .describe('Knowledge that is written here or in the console. The files of `knowledge` are added to it.'),
};
