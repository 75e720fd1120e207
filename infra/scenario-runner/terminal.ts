import { createInterface } from 'node:readline';

/** Gives the next line that was typed, or nothing once the input has ended. */
export type Ask = (question: string) => Promise<string | undefined>;

export async function inTerminal(play: (ask: Ask) => Promise<void>): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Unlike `question`, this keeps lines that were typed or piped ahead.
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.once('close', () => {
    isOpen = false;
  });
  const ask: Ask = async (question) => {
    terminal.setPrompt(question);
    if (isOpen) terminal.prompt();
    else process.stdout.write(question);
    const { value } = await lines.next();
    if (!process.stdin.isTTY || value === undefined) console.log(value ?? '');
    return value?.trim();
  };
  await play(ask).finally(() => terminal.close());
}
