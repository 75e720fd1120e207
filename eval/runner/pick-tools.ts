import { plain } from '#infra/cli/print.ts';
import type { ToolParameters } from '#libs/vapi/tool-definition.ts';
import type { Conversation, Result } from '../simulator/conversation.ts';
import type { HeldTool } from '../simulator/tool-servers.ts';

/** Gives the next line that was typed, or nothing once the input has ended. */
export type Ask = (question: string) => Promise<string | undefined>;

type Choice = Record<string, string>;

const LISTS: Record<string, string> = { slot_id: 'slots', appointment_id: 'appointments' };

/** The slots or appointments that the model last heard of, so that a number can stand for an id. */
function choicesFor(argument: string, { toolUses }: Conversation): Choice[] {
  const list = LISTS[argument];
  const offers = toolUses.map(({ result }) => (list && result[list]) || (list && result[argument] && [result]));
  return (offers.filter(Boolean).at(-1) ?? []) as Choice[];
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
    const { type, description } = property as { type?: string; description?: string };
    const choices = choicesFor(name, conversation);
    const hints = [
      choices.length > 0 ? `a number, 1 to ${choices.length}` : description,
      { array: 'put | between them', boolean: 'yes or no' }[type ?? ''],
      !required.includes(name) && 'Enter skips',
    ].filter(Boolean);
    const typed = await ask(`  ${name}${hints.length > 0 ? ` (${hints.join('; ')})` : ''}: `);
    if (typed === undefined) return undefined;
    if (!typed) continue;
    if (type === 'array') args[name] = typed.split('|');
    else args[name] = type === 'boolean' ? /^[yt]/i.test(typed) : (choices[Number(typed) - 1]?.[name] ?? typed);
  }
  return args;
}

/** With no model, the person at the terminal makes the model's moves. */
export async function pickTools(conversation: Conversation, ask: Ask): Promise<void> {
  let shown: HeldTool[] | undefined;
  while (!conversation.ending) {
    const { tools } = conversation;
    if (shown !== tools) {
      const menu = tools.map(
        ({ name, description }, at) =>
          `${String(at + 1).padStart(4)}  ${name.padEnd(23)}${description.split('. ')[0]?.replace(/\.$/, '')}`,
      );
      console.log(`\n${menu.join('\n')}`);
    }
    const typed = await ask('\nTool (its number or name; ? lists them, q hangs up): ');
    if (typed === undefined || typed === 'q') return;
    const tool = tools[Number(typed) - 1] ?? tools.find(({ name }) => name === typed);
    shown = tool || !typed ? tools : undefined;
    if (!tool) continue;
    const args = await askArguments(tool, conversation, ask);
    if (!args) return;
    await conversation.use([{ name: tool.name, args }]);
  }
}
