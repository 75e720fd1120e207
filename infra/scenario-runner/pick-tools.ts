import type { ToolParameters } from '#libs/vapi/tool-definition.ts';
import { plain } from '../cli/print.ts';
import type { Conversation, Result } from '../simulator/conversation.ts';
import type { HeldTool } from '../simulator/tool-servers.ts';
import type { Ask } from './terminal.ts';

type Choice = Record<string, string>;

const LISTS: Record<string, string> = { slot_id: 'slots', appointment_id: 'appointments' };

/** The slots or appointments that the model last heard of, so that a number can stand for an id. */
function choicesFor(argument: string, { toolUses }: Conversation): Choice[] {
  const list = LISTS[argument];
  if (!list) return [];
  const latest = toolUses.findLast(({ result }) => result[list] || result[argument])?.result;
  // A booking's result is itself the one appointment.
  return latest ? ((latest[list] ?? [latest]) as Choice[]) : [];
}

export function showResult({ instruction, slots, appointments, passages, spoken }: Result): string[] {
  const listed = ((slots ?? appointments ?? []) as Choice[]).map((each, at) => `${at + 1}. ${each.spoken}`);
  const found = ((passages ?? []) as Choice[]).map(({ title, text }) => `${title}: ${text}`);
  return [spoken, ...listed, ...found, instruction && `To the model: ${instruction}`].filter(Boolean).map(plain);
}

async function askArguments(tool: HeldTool, conversation: Conversation, ask: Ask): Promise<object | undefined> {
  const { properties, required = [] } = tool.parameters as ToolParameters;
  const args: Record<string, unknown> = {};
  for (const [name, property] of Object.entries(properties)) {
    // Whoever picks the tools may always pick another.
    if (name === 'more') continue;
    const { type, description, enum: values } = property as { type?: string; description?: string; enum?: string[] };
    const choices = choicesFor(name, conversation);
    const hints = [
      choices.length > 0 ? `a number, 1 to ${choices.length}` : description,
      values?.join(', '),
      { array: 'put | between them', boolean: 'yes or no' }[type ?? ''],
      !required.includes(name) && 'Enter skips',
    ].filter(Boolean);
    const typed = await ask(`  ${name}${hints.length > 0 ? ` (${hints.join('; ')})` : ''}: `);
    if (typed === undefined) return undefined;
    if (!typed) continue;
    if (type === 'array') args[name] = typed.split('|');
    else if (type === 'boolean') args[name] = /^[yt]/i.test(typed);
    else args[name] = choices[Number(typed) - 1]?.[name] ?? typed;
  }
  return args;
}

function menuLine({ name, description }: HeldTool, at: number): string {
  const [firstSentence] = description.split(/\.(?: |$)/);
  return `${String(at + 1).padStart(4)}  ${name.padEnd(23)}${firstSentence}`;
}

/** With no model, the person at the terminal makes the model's moves. */
export async function pickTools(conversation: Conversation, ask: Ask): Promise<void> {
  let shown: HeldTool[] | undefined;
  while (!conversation.ending) {
    const { tools } = conversation;
    if (shown !== tools) console.log(`\n${tools.map(menuLine).join('\n')}`);
    const typed = await ask('\nTool (its number or name; ? lists them, q hangs up): ');
    if (typed === undefined || typed === 'q') return;
    const tool = tools[Number(typed) - 1] ?? tools.find(({ name }) => name === typed);
    // Anything that names no tool lists them again.
    shown = tool || !typed ? tools : undefined;
    if (!tool) continue;
    const args = await askArguments(tool, conversation, ask);
    if (!args) return;
    await conversation.use([{ name: tool.name, args }]);
  }
}
