import { type Command, Option } from 'commander';
import type { z } from 'zod';
import type { listQuestions, tryQuestion } from '#libs/contracts/knowledge.ts';
import { senderFor } from '../client.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

const send = senderFor('reception');

export function knowledgeCommands(program: Command): void {
  const questions = group(program, 'questions', 'questions that the assistant could not answer');

  siteCommand(questions, 'list', 'list questions, newest first')
    .addOption(new Option('--status <status>').choices(['open', 'answered', 'dismissed']).default('open'))
    .option('--limit <count>', 'how many, up to 1000', '100')
    .action(async (options: SiteOptions & { status: string; limit: string }) => {
      const query = { status: options.status, limit: options.limit };
      const list = await send<z.output<typeof listQuestions.reply>>(options, 'GET', 'questions', { query });
      printList(options, list, [
        'id',
        'times_asked',
        'question',
        ...(query.status === 'answered' ? ['answer' as const] : []),
      ]);
    });

  siteCommand(questions, 'answer <id> <answer>', 'give the answer that the next caller gets')
    .option('--question <words>', 'reword the question')
    .action(async (id: string, answer: string, options: SiteOptions & { question?: string }) => {
      const body = { answer, question: options.question };
      const answered = await send(options, 'POST', `questions/${encodeURIComponent(id)}/answer`, { body });
      print(options, answered, 'Saved. The next caller gets this answer.');
    });

  siteCommand(questions, 'add <question> <answer>', 'answer a question before anyone asks it').action(
    async (question: string, answer: string, options: SiteOptions) => {
      const added = await send(options, 'POST', 'questions', { body: { question, answer } });
      print(options, added, 'Saved. The next caller gets this answer.');
    },
  );

  siteCommand(questions, 'dismiss <id>', 'take a question off the list, or withdraw its answer').action(
    async (id: string, options: SiteOptions) => {
      print(options, await send(options, 'POST', `questions/${encodeURIComponent(id)}/dismiss`), 'Dismissed.');
    },
  );

  siteCommand(questions, 'try <question...>', 'show the passages that a caller would get').action(
    async (words: string[], options: SiteOptions) => {
      const query = { query: words.join(' ') };
      const found = await send<z.output<typeof tryQuestion.reply>>(options, 'GET', 'knowledge', { query });
      const passages = found.passages.map(({ title, text }) => `${title}\n  ${text}`);
      print(options, found, passages.join('\n\n') || 'Nothing was found, so the caller would be offered a callback.');
    },
  );
}
