import { createInterface } from 'node:readline';
import { SetupError } from '#libs/config/setup-error.ts';

const UNCHANGED = 'Nothing was changed.';

/** Asks at the terminal, on stderr so that stdout can be piped. Ctrl-C and Ctrl-D end the command. */
export async function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt: `${question} ` });
  terminal.prompt();
  for await (const answer of terminal) {
    terminal.close();
    return answer.trim();
  }
  throw new SetupError(`\n${UNCHANGED}`);
}

/** Ends the command unless the answer is yes. */
export async function confirm(question: string): Promise<void> {
  if (!/^y(es)?$/i.test(await ask(`${question} [y/N]`))) throw new SetupError(UNCHANGED);
}
