import { type Command, Option } from 'commander';
import type { Item } from '#libs/api-client/routes.ts';
import { connectSite, paging } from '../client.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { type Column, print, printList } from '../print.ts';

type Question = Item<'GET questions'>;

const SAVED = 'Saved. The next caller gets this answer.';
const UNWORDED = "The assistant is never shown a caller's wording. Unless the answer stands alone, add --question.";
const SHOWN = 3;

async function list(options: ListOptions & { status: string }): Promise<void> {
  const site = await connectSite(options, 'reception');
  const columns: Column<Question>[] = ['id', 'times_asked', 'question'];
  if (options.status === 'answered') columns.push('answer');
  printList(options, await site.send('GET questions', { ...paging(options), status: options.status }), columns);
}

async function answer(id: string, answer: string, options: SiteOptions & { question?: string }): Promise<void> {
  const site = await connectSite(options, 'reception');
  const { question } = options;
  const saved = await site.send('POST questions/:id/answer', { id, answer, question, own_wording: !!question });
  print(
    options,
    saved,
    saved.own_wording
      ? SAVED
      : `${SAVED}
${UNWORDED}`,
  );
}

async function add(question: string, answer: string, options: SiteOptions): Promise<void> {
  const site = await connectSite(options, 'reception');
  print(options, await site.send('POST questions', { question, answer }), SAVED);
}

async function dismiss(id: string, options: SiteOptions): Promise<void> {
  const site = await connectSite(options, 'reception');
  print(options, await site.send('POST questions/:id/dismiss', { id }), 'Dismissed.');
}

async function search(words: string[], options: SiteOptions): Promise<void> {
  const site = await connectSite(options, 'reception');
  const query = { query: words.join(' ') };
  const found = await site.send('GET knowledge', query);
  const best = found.passages.slice(0, SHOWN).map(({ title, text }) => `${title}\n  ${text}`);
  const scope = found.whole ? ['The assistant has all of the knowledge in its prompt. These parts fit best.'] : [];
  print(
    options,
    found,
    [...scope, ...best].join('\n\n') || 'Nothing was found, so the caller would be offered a callback.',
  );
}

export function questionCommands(program: Command): void {
  const questions = program.command('questions').description('answer what the assistant could not');
  listCommand(questions, 'list', 'list questions, newest first')
    .addOption(new Option('--status <status>', 'only these').choices(['open', 'answered', 'dismissed']).default('open'))
    .action(list);
  siteCommand(questions, 'answer <id> <answer>', 'give the answer that the next caller gets')
    .option('--question <words>', 'the question in your own words')
    .action(answer);
  siteCommand(questions, 'add <question> <answer>', 'answer a question before anyone asks it').action(add);
  siteCommand(questions, 'dismiss <id>', 'take a question off the list, or withdraw its answer').action(dismiss);
  siteCommand(questions, 'try <question...>', 'show the passages that a caller would get').action(search);
}
