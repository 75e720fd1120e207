import { type Command, Option } from 'commander';
import type { CallbackItem, CallDetail, CallItem } from '#libs/contracts/crm.ts';
import type { Page } from '#libs/db/page.ts';
import { shorten } from '#libs/shorten.ts';
import { connectSite } from '../client.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { plain, print, printList } from '../print.ts';
import { siteClock } from '../site-clock.ts';

type ListOptions = SiteOptions & Record<string, string | undefined>;

const PREVIEW_LENGTH = 60;

function preview(text: string | null): string {
  return shorten(text ?? '', PREVIEW_LENGTH);
}

function paged(command: Command): Command {
  return command
    .option('--customer <id>', "only this customer's")
    .option('--limit <n>', 'how many to list, up to 1000', '20')
    .option('--after <next>', 'continue from the `next` of an earlier page');
}

async function listCalls(options: ListOptions): Promise<void> {
  const { search: q, customer: customer_id, line, outcome, from, until, limit, after } = options;
  const query = { q, customer_id, line, outcome, from, until, limit, after };
  const page = await (await connectSite(options)).send<Page<CallItem>>('GET', 'calls', { query });
  if (options.json) return print(options, page, '');
  const clock = await siteClock(options);
  const items = page.items.map((call) => ({
    ...call,
    id: call.vapi_call_id,
    started: clock(call.started_at),
    caller: call.customer_name ?? call.phone,
    summary: preview(call.summary),
  }));
  printList(options, { items }, ['id', 'started', 'line', 'caller', 'outcome', 'summary']);
}

async function showCall(id: string, options: SiteOptions): Promise<void> {
  const call = await (await connectSite(options)).send<CallDetail>('GET', `calls/${encodeURIComponent(id)}`);
  const clock = await siteClock(options);
  const moments = [
    ...call.turns.map(({ seconds, role, text }) => ({ seconds, line: `${role}: ${text}` })),
    ...call.tool_calls.map(({ seconds, name, status, ms }) => ({
      seconds: seconds ?? call.seconds ?? 0,
      line: status ? `[${name}: ${status}, ${ms} ms]` : `[${name}]`,
    })),
  ].sort((a, b) => a.seconds - b.seconds);
  const heading = [
    clock(call.started_at),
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

async function listCallbacks(options: ListOptions): Promise<void> {
  const { status, customer: customer_id, limit, after } = options;
  const query = { status: status === 'all' ? undefined : status, customer_id, limit, after };
  const page = await (await connectSite(options, 'reception')).send<Page<CallbackItem>>('GET', 'callbacks', { query });
  if (options.json) return print(options, page, '');
  const clock = await siteClock(options, 'reception');
  const items = page.items.map((callback) => ({
    ...callback,
    due: clock(callback.due_at),
    status: callback.urgent ? `${callback.status}, urgent` : callback.status,
    reason: preview(callback.reason),
  }));
  printList(options, { items }, ['id', 'due', 'status', 'team', 'name', 'phone', 'reason']);
}

async function closeCallback(id: string, options: SiteOptions & { note?: string }): Promise<void> {
  const site = await connectSite(options, 'reception');
  const path = `callbacks/${encodeURIComponent(id)}/close`;
  const closed = await site.send<CallbackItem>('POST', path, { body: { note: options.note } });
  print(options, closed, `Closed the callback to ${closed.name ?? closed.phone}.`);
}

export function callCommands(program: Command): void {
  const calls = group(program, 'calls', 'list, search and read finished calls');
  paged(siteCommand(calls, 'list', 'list calls, newest first'))
    .option('--search <words>', 'words from the transcript or summary, or a phone number')
    .option('--line <line>', 'reception or door')
    .option('--outcome <outcome>', 'such as booked, callback_promised or no_action')
    .option('--from <day>', 'the first day, such as 2027-01-31')
    .option('--until <day>', 'the last day')
    .action(listCalls);
  siteCommand(calls, 'show <id>', "print a call's conversation and tool calls").action(showCall);

  const callbacks = group(program, 'callbacks', 'list and close the callbacks that callers were promised');
  paged(siteCommand(callbacks, 'list', 'list callbacks; open ones come soonest due first'))
    .addOption(
      new Option('--status <status>', 'which ones').choices(['open', 'overdue', 'closed', 'all']).default('open'),
    )
    .action(listCallbacks);
  siteCommand(callbacks, 'close <id>', 'mark a callback as dealt with')
    .option('--note <text>', 'what came of it')
    .action(closeCallback);
}
