import { z } from 'zod';
import { instant } from './fields.ts';
import { defineErase, defineExport } from './person.ts';
import { defineRpc } from './requests.ts';

export const countQuestions = defineRpc('knowledge', 'count_questions', {
  summary: 'How many questions from a period are still unanswered.',
  callers: ['outreach'],
  request: z.object({ from: instant, until: instant }),
  reply: z.object({ unanswered: z.number() }),
});

export const erasePerson = defineErase('knowledge');
export const exportPerson = defineExport('knowledge');
