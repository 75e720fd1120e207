import { readFile } from 'node:fs/promises';
import * as door from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { packagePath } from '#libs/files/package-files.ts';
import type { Context } from '#libs/service/context.ts';
import type { Reply } from '../messages.ts';
import { takeCommand } from '../sql/taken-commands.ts';
import { readPass } from './read-pass.ts';
import { describeEntry, describePass, describeStatus } from './replies.ts';

export interface Command {
  text: string;
  by: string;
  /** Of the HTTP request that carried it. */
  signature: string | undefined;
}

type Subcommand = (context: Context, rest: string, command: Command) => Promise<Reply>;

const MAX_LOG_LINES = 25;

/** Guards a subcommand that changes something against a replay of its request. */
function once(subcommand: Subcommand): Subcommand {
  return async (context, rest, command) => {
    if (command.signature && !(await takeCommand(context.sql, context.site.id, command.signature))) {
      throw new Failure('conflict', 'That command was already carried out.');
    }
    return subcommand(context, rest, command);
  };
}

function switchTo(enabled: boolean): Subcommand {
  return once(async (context, rest, { by }) => {
    // "off until monday" must not be taken for something that it is not.
    if (rest) throw new Failure('invalid', 'Write /door on or /door off, with nothing after it.');
    return { text: describeStatus(await context.ask(door.switchDoor, { enabled, by })), forChannel: true };
  });
}

function addPass(kind: door.PassKind): Subcommand {
  return once(async (context, rest, { by }) => {
    const pass = await context.ask(door.createPass, {
      ...readPass(kind, rest, context.now, context.site.timezone),
      by,
    });
    return { text: `Added: ${describePass(pass, context)}` };
  });
}

const newWord = once(async (context, _rest, { by }) => ({
  text: `The old word is revoked. Today's word is now: ${(await context.ask(door.replaceWord, { by })).word}`,
}));

const word: Subcommand = async (context, rest, command) => {
  if (rest.toLowerCase() === 'new') return newWord(context, rest, command);
  if (rest) throw new Failure('invalid', 'Write /door word or /door word new. To choose a word, use /door event.');
  return { text: `Today's word: ${(await context.ask(door.getDoor, {})).word}` };
};

const revoke = once(async (context, rest) => {
  const match = rest.replace(/^["“](.*)["”]$/, '$1');
  if (!match) throw new Failure('invalid', 'Say which pass: /door revoke Katie Marshall');
  const { items } = await context.ask(door.revokeMatching, { match });
  const lines = items.map((pass) => `Revoked: ${describePass(pass, context)}`);
  return { text: lines.join('\n') || `No current pass matches "${match}", so nothing was revoked.` };
});

const log: Subcommand = async (context, rest) => {
  if (!/^([1-9]\d*)?$/.test(rest)) throw new Failure('invalid', 'Write /door log, or give a number: /door log 20');
  const { items } = await context.ask(door.listDoorLog, { limit: Math.min(Number(rest || 10), MAX_LOG_LINES) });
  return { text: items.map((entry) => describeEntry(entry, context.site)).join('\n') || 'Nobody has rung yet.' };
};

const SUBCOMMANDS = new Map<string, Subcommand>([
  ['status', async (context) => ({ text: describeStatus(await context.ask(door.getDoor, {})) })],
  ['on', switchTo(true)],
  ['off', switchTo(false)],
  ['word', word],
  ['event', addPass('word')],
  ['visitor', addPass('name')],
  ['pin', addPass('pin')],
  ['revoke', revoke],
  ['unlock', once(async (context) => ({ text: describeStatus(await context.ask(door.liftLockout, {})) }))],
  ['log', log],
]);

export async function runCommand(context: Context, command: Command): Promise<Reply> {
  const [name = '', ...rest] = command.text.trim().split(/\s+/);
  const subcommand = SUBCOMMANDS.get(name.toLowerCase());
  if (subcommand) return subcommand(context, rest.join(' '), command);
  const help = await readFile(packagePath('services/approval/commands/help.txt'), 'utf8');
  return { text: `${/^(help)?$/i.test(name) ? '' : `"${name}" is not a command.\n\n`}${help.trim()}` };
}
