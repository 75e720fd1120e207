import { execFile } from 'node:child_process';
import type { World } from '#infra/world/world.ts';
import { packagePath } from '#libs/files/package-files.ts';

export interface Ran {
  status: number;
  stdout: string;
  stderr: string;
}

interface RunOptions {
  /** The Foyer that the command talks to. */
  world?: World;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** All that is typed in. */
  input?: string;
  /** Hears what it writes to stderr while it runs. */
  onStderr?: (text: string) => void;
}

/** Runs the built `foyer` command to its end. */
export function runFoyer(args: string[], { world, env, cwd, input, onStderr }: RunOptions = {}): Promise<Ran> {
  const target = world && { ...world.env, FOYER_URL: world.url, FOYER_SITES: world.sitesDir };
  const options = {
    cwd: cwd ?? world?.dir,
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...target, ...env },
    timeout: 80_000,
    maxBuffer: 2 ** 26,
  };
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [packagePath('dist/foyer.js'), ...args],
      options,
      (error, stdout, stderr) => resolve({ status: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
    if (onStderr) child.stderr?.on('data', onStderr);
    if (input) child.stdin?.end(input);
  });
}
