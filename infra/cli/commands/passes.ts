import type { Command } from 'commander';
import type { Item } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { PassKind } from '#libs/contracts/door.ts';
import { connectSite, paging, type SiteClient } from '../client.ts';
import { importCommand } from '../import-command.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand, wholeNumber } from '../options.ts';
import { print, printList } from '../print.ts';

interface PassOptions extends SiteOptions {
  from?: string;
  until?: string;
  uses?: number;
  host?: string;
  label?: string;
  weekly?: string[];
  afterHours?: boolean;
  force?: boolean;
  send?: string;
}

const KINDS: Record<PassKind, string> = { word: 'The word', name: 'The visitor', pin: 'The PIN' };
const DAYS_THEN_HOURS = /^(\D+?)[\s:=]+(\d.*)$/;

/** `tue,thu 18:00-21:00` becomes `{ 'tue,thu': '18:00-21:00' }`. */
function scheduleOf(weekly: string[]): Record<string, string> {
  const schedule: Record<string, string> = {};
  for (const entry of weekly) {
    const [, days, hours] = DAYS_THEN_HOURS.exec(entry) ?? [];
    if (!days || !hours) throw new SetupError('Give --weekly days and hours, such as "tue,thu 18:00-21:00".');
    schedule[days] = schedule[days] ? `${schedule[days]}, ${hours}` : hours;
  }
  return schedule;
}

function describePass(
  { kind, value, label, from, until, schedule, uses, lapses, next_works }: Item<'GET passes'>,
  site: SiteClient,
): string {
  const what = `${KINDS[kind]} ${value}${label ? ` (${label})` : ''}`;
  if (!next_works) return `${what} cannot work as things stand.`;
  const weekly = Object.entries(schedule ?? {}).map(([days, hours]) => `${days} ${hours}, `);
  const end = until ? site.clock(until) : 'it is revoked';
  const limit = uses ? `; uses: ${uses}` : lapses ? ', or 30 minutes after it first opens the door' : '';
  return `${what} is good ${weekly.join('')}from ${site.clock(from)} until ${end}${limit}. It next works at ${site.clock(next_works)}.`;
}

async function addPass(kind: PassKind, value: string | undefined, options: PassOptions): Promise<void> {
  const { from, until, uses, host, label, weekly, afterHours, force } = options;
  const schedule = weekly && scheduleOf(weekly);
  const body = { kind, value, from, until, uses, host, label, schedule, after_hours: afterHours, force };
  const site = await connectSite(options, 'door');
  const pass = await site.send('POST passes', body);
  print(options, pass, describePass(pass, site));
  if (!options.send) return;
  const { sent_to } = await site.send('POST passes/:id/send', { id: pass.id, to: options.send });
  if (!options.json) console.log(`Sent to ${sent_to}.`);
}

async function revokePasses(match: string[], options: SiteOptions): Promise<void> {
  const site = await connectSite(options, 'door');
  const revoked = await site.send('POST passes/revoke', { match: match.join(' ') });
  if (revoked.items.length === 0) throw new SetupError('No current pass matches. List them with "foyer door passes".');
  print(options, revoked, revoked.items.map(({ value }) => `Revoked ${value}.`).join('\n'));
}

async function listPasses(options: ListOptions & { all?: boolean }): Promise<void> {
  const site = await connectSite(options, 'door');
  printList(options, await site.send('GET passes', { ...paging(options), all: options.all }), [
    'id',
    'kind',
    'value',
    'label',
    'state',
    ['from', ({ from }) => site.clock(from)],
    ['until', ({ until }) => site.clock(until)],
    'used',
    ['next_works', ({ next_works }) => site.clock(next_works)],
  ]);
}

function passCommand(door: Command, usage: string, description: string): Command {
  const collect = (entry: string, earlier: string[] = []): string[] => [...earlier, entry];
  return siteCommand(door, usage, description)
    .option('--from <time>', "a date or a time on the site's clock, such as 2027-03-05T18:00 or 22:00 (default: today)")
    .option('--until <time>', 'likewise (default: the end of the first day, or never with --weekly)')
    .option('--weekly <hours>', 'such as "tue,thu 18:00-21:00"; may be repeated', collect)
    .option('--uses <count>', 'how many times it opens the door', wholeNumber(1, 1_000_000))
    .option('--host <name>', 'whom the visitor has come to see')
    .option('--after-hours', "it also works outside the door's hours")
    .option('--force', 'add it even if it can never work as things stand');
}

export function passCommands(door: Command): void {
  passCommand(door, 'visitor <name...>', 'expect a visitor, by full name').action((name: string[], options) =>
    addPass('name', name.join(' '), options),
  );
  passCommand(door, 'event [word...]', 'add a word for an event; one is drawn if you give none')
    .option('--label <event>', 'what it is for')
    .action((word: string[], options) => addPass('word', word.join(' ') || undefined, options));
  passCommand(door, 'pin <holder...>', 'issue a keypad PIN to someone')
    .option('--value <digits>', 'six digits or more (default: generated)')
    .option('--send <to>', 'send it and its times to this mobile number or email address')
    .action((holder: string[], options) => addPass('pin', options.value, { ...options, label: holder.join(' ') }));
  importCommand(door, 'passes', 'expect the visitors');
  listCommand(door, 'passes', 'list the current passes')
    .option('--all', 'also those that have ended')
    .action(listPasses);
  siteCommand(door, 'revoke <pass...>', 'revoke passes by id, value or holder').action(revokePasses);
}
