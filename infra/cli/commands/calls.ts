import { type Command, Option } from 'commander';
import { shorten } from '#libs/text/shorten.ts';
import { connectSite, paging } from '../client.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { plain, print, printList } from '../print.ts';

type Filters<Name extends string> = ListOptions & Partial<Record<Name, string>>;

const PREVIEW_LENGTH = 60;

async function listCalls(
  options: Filters<'search' | 'customer' | 'line' | 'outcome' | 'from' | 'until'>,
): Promise<void> {
  const { search: q, customer: customer_id, line, outcome, from, until } = options;
  const site = await connectSite(options);
  printList(options, await site.send('GET calls', { ...paging(options), q, customer_id, line, outcome, from, until }), [
    ['id', (call) => call.vapi_call_id],
    ['started', (call) => site.clock(call.started_at)],
    'line',
    ['caller', (call) => call.customer_name ?? call.phone],
    'outcome',
    ['summary', (call) => shorten(call.summary ?? '', PREVIEW_LENGTH)],
  ]);
}

async function showCall(id: string, options: SiteOptions): Promise<void> {
  const site = await connectSite(options);
  const call = await site.send('GET calls/:id', { id });
  const moments = [
    ...call.turns.map(({ seconds, role, text }) => ({ seconds, line: `${role}: ${text}` })),
    ...call.tool_calls.map(({ seconds, name, status, ms }) => ({
      seconds: seconds ?? call.seconds ?? 0,
      line: status ? `[${name}: ${status}, ${ms} ms]` : `[${name}]`,
    })),
  ].sort((a, b) => a.seconds - b.seconds);
  const heading = [
    site.clock(call.started_at),
    call.customer_name ?? call.phone,
    call.outcome,
    call.cost && `$${call.cost}`,
  ];
  const lines = [
    heading.filter(Boolean).join('  '),
    call.summary,
    call.turns.length === 0 && call.transcript,
    ...moments.map(({ seconds, line }) => `${String(Math.round(seconds)).padStart(4)}s  ${line}`),
  ];
  print(options, call, lines.filter(Boolean).map(plain).join('\n'));
}

async function listCallbacks(options: Filters<'status' | 'customer'>): Promise<void> {
  const filters = { status: options.status === 'all' ? undefined : options.status, customer_id: options.customer };
  const site = await connectSite(options, 'reception');
  printList(options, await site.send('GET callbacks', { ...paging(options), ...filters }), [
    'id',
    ['due', ({ due_at }) => site.clock(due_at)],
    ['status', ({ status, urgent }) => (urgent ? `${status}, urgent` : status)],
    'team',
    'name',
    ['phone', ({ phone, extension }) => (extension ? `${phone} ext. ${extension}` : phone)],
    ['reason', ({ reason }) => shorten(reason, PREVIEW_LENGTH)],
  ]);
}

async function closeCallback(id: string, options: SiteOptions & { note?: string }): Promise<void> {
  const site = await connectSite(options, 'reception');
  const closed = await site.send('POST callbacks/:id/close', { id, note: options.note });
  print(options, closed, `Closed the callback to ${closed.name ?? closed.phone}.`);
}

export function callCommands(program: Command): void {
  const calls = program.command('calls').description('list, search and read finished calls');
  listCommand(calls, 'list', 'list calls, newest first')
    .option('--search <words>', 'words that were said, or part of a name or a number')
    .option('--customer <id>', "only this customer's")
    .addOption(new Option('--line <line>', 'only this line').choices(['reception', 'door']))
    .option('--outcome <outcome>', 'such as booked, callback_promised or no_action')
    .option('--from <day>', 'the first day, such as 2027-01-31')
    .option('--until <day>', 'the last day')
    .action(listCalls);
  siteCommand(calls, 'show <id>', "print a call's conversation and tool calls").action(showCall);

  const callbacks = program.command('callbacks').description('list and close promised callbacks');
  listCommand(callbacks, 'list', 'list callbacks; open ones come soonest due first')
    .option('--customer <id>', "only this customer's")
    .addOption(
      new Option('--status <status>', 'only these').choices(['open', 'overdue', 'closed', 'all']).default('open'),
    )
    .action(listCallbacks);
  siteCommand(callbacks, 'close <id>', 'mark a callback as dealt with')
    .option('--note <text>', 'what came of it')
    .action(closeCallback);
}
