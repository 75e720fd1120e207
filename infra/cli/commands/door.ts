import type { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Block, DoorStatus, LogEntry, Pass, PassKind } from '#libs/contracts/door.ts';
import type { Page } from '#libs/db/page.ts';
import { connectSite, senderFor } from '../client.ts';
import { describeStatus, testDoor } from '../door-test.ts';
import { importCommand } from '../import-command.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';
import { siteClock } from '../site-clock.ts';

interface PassOptions extends SiteOptions {
  from?: string;
  until?: string;
  uses?: string;
  host?: string;
  label?: string;
  weekly?: string[];
  afterHours?: boolean;
}

interface ListOptions extends SiteOptions {
  limit: string;
  after?: string;
  all?: boolean;
}

const send = senderFor('door');

/** `tue,thu 18:00-21:00` becomes `{ 'tue,thu': '18:00-21:00' }`. */
function scheduleOf(weekly: string[]): Record<string, string> {
  const schedule: Record<string, string> = {};
  for (const entry of weekly) {
    const [, days, hours] = /^(\D+?)[\s:=]+(\d.*)$/.exec(entry) ?? [];
    if (!days || !hours) throw new SetupError('Give --weekly days and hours, such as "tue,thu 18:00-21:00".');
    schedule[days] = schedule[days] ? `${schedule[days]}, ${hours}` : hours;
  }
  return schedule;
}

function describePass(pass: Pass, clock: (moment: Date) => string): string {
  const { kind, value, label, state, from, until, schedule, uses } = pass;
  const weekly = Object.entries(schedule ?? {}).map(([days, hours]) => `${days} ${hours}, `);
  const what = `${{ word: 'The word', name: 'The visitor', pin: 'The PIN' }[kind]} ${value}${label ? ` (${label})` : ''}`;
  const terms = `from ${clock(from)} ${until ? `until ${clock(until)}` : 'until it is revoked'}${uses ? `; uses: ${uses}` : ''}`;
  return state === 'expired' ? `${what} has already expired.` : `${what} is good ${weekly.join('')}${terms}.`;
}

async function addPass(kind: PassKind, value: string | undefined, options: PassOptions): Promise<void> {
  const { from, until, uses, host, label, weekly, afterHours } = options;
  const schedule = weekly && scheduleOf(weekly);
  const body = { kind, value, from, until, uses, host, label, schedule, after_hours: afterHours };
  const pass = await send<Pass>(options, 'POST', 'passes', { body });
  print(options, pass, describePass(pass, await siteClock(options, 'door')));
}

function passCommand(door: Command, usage: string, description: string): Command {
  return siteCommand(door, usage, description)
    .option('--from <time>', "a date or a time on the site's clock, such as 2027-03-05T18:00 (default: today)")
    .option('--until <time>', 'likewise (default: the end of the first day, or never with --weekly)')
    .option('--weekly <hours>', 'such as "tue,thu 18:00-21:00"; may be repeated', (each, all: string[] = []) => [
      ...all,
      each,
    ])
    .option('--uses <count>', 'how many times it opens the door')
    .option('--host <name>', 'whom the team is told that the visitor is for')
    .option('--after-hours', "it also works outside the door's hours");
}

const TIMES = ['at', 'from', 'until'];

function listCommand<Item>(
  door: Command,
  usage: string,
  description: string,
  path: string,
  columns: (keyof Item & string)[],
): Command {
  return siteCommand(door, usage, description)
    .option('--limit <count>', 'how many, up to 1000', '50')
    .option('--after <next>', 'the `next` of an earlier --json page')
    .action(async (options: ListOptions) => {
      const query = { limit: options.limit, after: options.after, all: options.all };
      const [page, clock] = await Promise.all([
        send<Page<Item>>(options, 'GET', path, { query }),
        siteClock(options, 'door'),
      ]);
      const onClock = (key: string, value: unknown): unknown =>
        value && TIMES.includes(key) ? clock(String(value)) : value;
      printList(options, options.json ? page : (JSON.parse(JSON.stringify(page, onClock)) as Page<Item>), columns);
    });
}

function switchCommands(door: Command): void {
  const showStatus = async (options: SiteOptions, method: string, body?: object): Promise<void> => {
    const status = await send<DoorStatus>(options, method, 'door', { body });
    print(options, status, describeStatus(status));
  };
  siteCommand(door, 'status', 'say whether the door is being answered').action((options) => showStatus(options, 'GET'));
  siteCommand(door, 'on', 'answer the door').action((options) => showStatus(options, 'PUT', { enabled: true }));
  siteCommand(door, 'off', 'send every visitor to the office phone').action((options) =>
    showStatus(options, 'PUT', { enabled: false }),
  );
  siteCommand(door, 'word', "print today's word")
    .option('--new', 'revoke it and draw another')
    .action(async (options: SiteOptions & { new?: boolean }) => {
      const { day, word } = await (options.new
        ? send<DoorStatus>(options, 'POST', 'door/word')
        : send<DoorStatus>(options, 'GET', 'door'));
      print(options, { day, word }, word);
    });
}

function passCommands(door: Command): void {
  passCommand(door, 'visitor <name...>', 'expect a visitor, by full name').action((name: string[], options) =>
    addPass('name', name.join(' '), options),
  );
  passCommand(door, 'event [word...]', 'add a word for an event; one is drawn if you give none')
    .option('--label <event>', 'what it is for')
    .action((word: string[], options) => addPass('word', word.join(' ') || undefined, options));
  passCommand(door, 'pin <holder...>', 'issue a keypad PIN to someone')
    .option('--value <digits>', 'six digits or more (default: generated)')
    .action((holder: string[], options) => addPass('pin', options.value, { ...options, label: holder.join(' ') }));
  siteCommand(door, 'revoke <pass...>', 'revoke passes by id, value or holder').action(
    async (match: string[], options: SiteOptions) => {
      const revoked = await send<{ items: Pass[] }>(options, 'POST', 'passes/revoke', {
        body: { match: match.join(' ') },
      });
      if (revoked.items.length === 0)
        throw new SetupError('No current pass matches. List them with "foyer door passes".');
      print(options, revoked, revoked.items.map(({ value }) => `Revoked ${value}.`).join('\n'));
    },
  );
  listCommand<Pass>(door, 'passes', 'list the current passes', 'passes', [
    'id',
    'kind',
    'value',
    'label',
    'state',
    'from',
    'until',
    'used',
  ]).option('--all', 'also those that have ended');
  importCommand(door, {
    description: 'expect the visitors in a CSV file',
    path: 'passes/import',
    line: 'door',
    dated: true,
  });
}

function blockCommands(door: Command): void {
  siteCommand(door, 'block <name...>', 'refuse someone, whatever pass they hold')
    .option('--note <text>', 'why')
    .action(async (name: string[], options: SiteOptions & { note?: string }) => {
      const block = await send<Block>(options, 'POST', 'door-blocks', {
        body: { name: name.join(' '), note: options.note },
      });
      print(options, block, `Blocked ${block.name}. Undo it with "foyer door unblock ${block.id}".`);
    });
  siteCommand(door, 'unblock <id>', 'take an entry off the block list').action(
    async (id: string, options: SiteOptions) => {
      const block = await send<Block>(options, 'DELETE', `door-blocks/${encodeURIComponent(id)}`);
      print(options, block, `Unblocked ${block.name}.`);
    },
  );
  listCommand<Block>(door, 'blocks', 'list the blocked names', 'door-blocks', ['id', 'name', 'note']);
}

export function doorCommands(program: Command): void {
  const door = group(program, 'door', 'run the door: passes, the block list and the log');
  switchCommands(door);
  passCommands(door);
  blockCommands(door);
  listCommand<LogEntry>(door, 'log', 'list calls to the door, newest first', 'door-log', [
    'at',
    'visitor',
    'decision',
    'reason',
    'decided_by',
    'opening',
  ]);
  siteCommand(door, 'test', 'issue a single-use PIN, and follow a call from the callbox step by step')
    .option('--wait <seconds>', 'how long the PIN lasts', '600')
    .action(async (options: SiteOptions & { wait: string }) => {
      const seconds = Number(options.wait);
      if (!(seconds > 0 && seconds <= 3600)) throw new SetupError('Give --wait in seconds, up to 3600.');
      await testDoor(await connectSite(options, 'door'), seconds, (step, sentence) =>
        options.json ? console.log(JSON.stringify(step)) : print({}, step, sentence),
      );
    });
}
