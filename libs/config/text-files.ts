import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { parse, YAMLError } from 'yaml';
import { isMapping, type Mapping } from './mapping.ts';
import { SetupError } from './setup-error.ts';

/** A file that may not be read, or that goes while it is read, is the owner's to put right, like a missing one. */
export function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    throw path ? new SetupError(`${path}: This cannot be read (${code}).`) : error;
  }
}

/** UTF-8, with or without the byte-order mark that Windows editors add. */
export function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(reading(() => readFileSync(file)));
  } catch (error) {
    throw error instanceof TypeError ? new SetupError(`${file}: This is not UTF-8 text. Save it as UTF-8.`) : error;
  }
}

/** YAML takes neither a lone carriage return as a line's end nor a pasted no-break space as a space. */
export function readYamlText(file: string): string {
  return readText(file).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
}

/** A file that is missing is empty. */
export function readYaml(file: string): Mapping {
  const text = existsSync(file) ? readYamlText(file) : '';
  let content: unknown;
  try {
    content = parse(text, { merge: true }) ?? {};
  } catch (error) {
    // The rest of a YAML error quotes the file, which may hold a secret.
    const { message } = error as Error;
    throw new SetupError(`${file}: ${error instanceof YAMLError ? message.split(':\n')[0] : message}.`);
  }
  if (!isMapping(content)) throw new SetupError(`${file}: Write keys and values, such as "name: My Business".`);
  return content;
}

export function withEnvFile(env: NodeJS.ProcessEnv, file: string): NodeJS.ProcessEnv {
  return existsSync(file) ? { ...env, ...parseEnv(readText(file)) } : env;
}
