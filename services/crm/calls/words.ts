import type { Report } from '#libs/contracts/call.ts';
import { maskPasses } from '#libs/contracts/door.ts';
import type { Context } from '#libs/service/context.ts';
import type { Words } from '../sql/calls.ts';

/** Passes each text through `change`, always in the same order. */
function mapTexts(words: Words, change: (text: string) => string): Words {
  const ifAny = (text: string | undefined): string | undefined => text && change(text);
  return {
    summary: ifAny(words.summary),
    category: ifAny(words.category),
    sentiment: ifAny(words.sentiment),
    transcript: ifAny(words.transcript),
    turns: words.turns.map((turn) => ({ ...turn, text: change(turn.text) })),
    tool_calls: words.tool_calls.map((use) => ({
      ...use,
      arguments: change(use.arguments),
      result: ifAny(use.result),
    })),
  };
}

/** What to keep of a report's words. A visitor says the door's passes aloud, so the door masks them first. */
export async function wordsToKeep(context: Context, report: Report): Promise<Words> {
  const { outputs, turns, tool_calls } = report;
  const spoken = (): string =>
    turns.map(({ role, text }) => `${role === 'caller' ? 'User' : 'AI'}: ${text}`).join('\n');
  const words = {
    summary: outputs.summary || report.summary || undefined,
    category: outputs.category,
    sentiment: outputs.sentiment,
    transcript: report.transcript || spoken() || undefined,
    turns,
    tool_calls,
  };
  if (report.line !== 'door') return words;
  const texts: string[] = [];
  mapTexts(words, (text) => {
    texts.push(text);
    return text;
  });
  const masked = (await context.ask(maskPasses, { call_id: report.call.id, texts })).texts.values();
  return mapTexts(words, () => masked.next().value ?? '');
}
