import { SetupError } from '#libs/config/setup-error.ts';

/** Turns a server's failure into advice that names its setting. The setting's value holds a password, and stays out. */
export function explainUnreachable(setting: string): (error: NodeJS.ErrnoException) => never {
  return ({ message, code }) => {
    throw new SetupError(`The server cannot be used (${message || code}). Check that it runs, and check ${setting}.`);
  };
}
