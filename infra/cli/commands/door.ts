import type { Command } from 'commander';
import { connectSite, paging } from '../client.ts';
import { describeStatus } from '../door-status.ts';
import { testDoor } from '../door-test.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand, wholeNumber } from '../options.ts';
import { plain, print, printList } from '../print.ts';
import { passCommands } from './passes.ts';

async function showStatus(options: SiteOptions, enabled?: boolean): Promise<void> {
  const site = await connectSite(options, 'door');
  const status = await (enabled === undefined ? site.send('GET door') : site.send('PUT door', { enabled }));
  print(options, status, describeStatus(status));
}

async function showWord(options: SiteOptions & { new?: boolean }): Promise<void> {
  const site = await connectSite(options, 'door');
  const { day, word } = await site.send(options.new ? 'POST door/word' : 'GET door');
  print(options, { day, word }, word);
}

async function listLog(options: ListOptions): Promise<void> {
  const site = await connectSite(options, 'door');
  const page = await site.send('GET door-log', paging(options));
  printList(options, page, [
    ['at', ({ at }) => site.clock(at)],
    'visitor',
    'decision',
    'reason',
    'decided_by',
    'opening',
    'pass_label',
  ]);
}

async function runTest(options: SiteOptions & { wait: number }): Promise<void> {
  await testDoor(await connectSite(options, 'door'), options.wait, (step, sentence) =>
    console.log(options.json ? JSON.stringify(step) : plain(sentence)),
  );
}

function blockCommands(door: Command): void {
  siteCommand(door, 'block <name...>', 'refuse someone, whatever pass they hold')
    .option('--note <text>', 'why')
    .action(async (name: string[], options: SiteOptions & { note?: string }) => {
      const site = await connectSite(options, 'door');
      const body = { name: name.join(' '), note: options.note };
      const block = await site.send('POST door-blocks', body);
      print(options, block, `Blocked ${block.name}. Undo it with "foyer door unblock ${block.id}".`);
    });
  siteCommand(door, 'unblock <id>', 'take an entry off the block list').action(
    async (id: string, options: SiteOptions) => {
      const site = await connectSite(options, 'door');
      const block = await site.send('DELETE door-blocks/:id', { id });
      print(options, block, `Unblocked ${block.name}.`);
    },
  );
  listCommand(door, 'blocks', 'list the blocked names').action(async (options: ListOptions) => {
    const site = await connectSite(options, 'door');
    printList(options, await site.send('GET door-blocks', paging(options)), ['id', 'name', 'note']);
  });
}

export function doorCommands(program: Command): void {
  const door = program.command('door').description("manage the door's passes, block list and log");
  siteCommand(door, 'status', 'say whether the door is being answered').action((options) => showStatus(options));
  siteCommand(door, 'on', 'answer the door').action((options) => showStatus(options, true));
  siteCommand(door, 'off', 'send every visitor to the office phone').action((options) => showStatus(options, false));
  siteCommand(door, 'word', "print today's word").option('--new', 'revoke it and draw another').action(showWord);
  siteCommand(door, 'unlock', 'lift a lockout after too many wrong guesses').action(async (options: SiteOptions) => {
    const status = await (await connectSite(options, 'door')).send('DELETE door/lockout');
    print(options, status, describeStatus(status));
  });
  passCommands(door);
  blockCommands(door);
  listCommand(door, 'log', 'list calls to the door, newest first').action(listLog);
  siteCommand(door, 'test', 'issue a single-use PIN, and follow a call from the callbox step by step')
    .option('--wait <seconds>', 'how long the PIN lasts', wholeNumber(1, 3600), 600)
    .action(runTest);
}
