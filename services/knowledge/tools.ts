import type { z } from 'zod';
import type { noteQuestion, searchKnowledgeBase } from '#libs/contracts/knowledge.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { noteAsking } from './questions.ts';
import type { SiteKnowledge } from './site-knowledge.ts';

const ANSWER = 'Answer briefly, from these passages alone.';
const GIVE_UP = 'use note_question, and do not guess.';

export async function search(
  knowledge: SiteKnowledge,
  { query, keywords }: z.output<typeof searchKnowledgeBase.args>,
): Promise<z.input<typeof searchKnowledgeBase.reply>> {
  const passages = await knowledge.search(query, keywords);
  if (knowledge.isWhole) {
    return {
      status: 'found',
      instruction: `${ANSWER} They are all there is: if they do not say, ${GIVE_UP}`,
      passages,
    };
  }
  const orElse = `search once for a heading that plainly covers the question, or ${GIVE_UP}`;
  if (passages.length > 0) return { status: 'found', instruction: `${ANSWER} If they do not say, ${orElse}`, passages };
  return { status: 'none', instruction: `Nothing was found. Either ${orElse}`, topics: knowledge.headings };
}

export async function note(
  context: ToolContext,
  { question }: z.output<typeof noteQuestion.args>,
): Promise<z.input<typeof noteQuestion.reply>> {
  await noteAsking(context, context.call.id, question);
  return {
    status: 'noted',
    say: context.phrases.questions.notKnown,
    instruction: 'If they want the call back, use request_callback.',
  };
}
