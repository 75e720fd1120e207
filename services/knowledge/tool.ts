import type { z } from 'zod';
import type { searchKnowledgeBase } from '#libs/contracts/knowledge.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { noteUnanswered } from './questions.ts';
import type { Shelf } from './shelf.ts';

const FOUND =
  'Answer briefly, from these passages alone. If they do not answer the question, say so and offer a callback.';
const NONE =
  'Say that you do not know, and do not guess. If it concerns the business, offer a callback. ' +
  'Only if one of the topics plainly covers the question, first search once for that topic.';

export async function search(
  shelf: Shelf,
  context: ToolContext,
  { query, keywords }: z.output<typeof searchKnowledgeBase.args>,
): Promise<z.input<typeof searchKnowledgeBase.reply>> {
  const library = await shelf.libraryOf(context);
  const passages = library.search(query, keywords);
  if (passages.length > 0) return { status: 'found', instruction: FOUND, passages };
  await noteUnanswered(context, query);
  return { status: 'none', instruction: NONE, topics: library.topics };
}
