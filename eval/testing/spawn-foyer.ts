import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { vi } from 'vitest';
import { packagePath } from '#libs/files/package-files.ts';

export interface Spawned {
  url: string;
  output(): string;
  /** Sends a signal, and gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Starts the built `foyer` command as a server, and waits until it prints `ready`. */
export async function spawnFoyer(
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
  ready = 'Foyer is',
): Promise<Spawned> {
  const options = { cwd, env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env } };
  const child: ChildProcess = spawn(process.execPath, [packagePath('dist/foyer.js'), ...args], options);
  const exited = once(child, 'exit');
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.on('data', (text) => {
      printed[name] += text;
    });
  }
  const stop = async (signal?: NodeJS.Signals): Promise<number | null> => {
    child.kill(signal);
    return (await exited)[0];
  };
  const settled = (): boolean => printed.stdout.includes(ready) || child.exitCode !== null;
  await vi.waitUntil(settled, { timeout: 80_000 }).catch(() => {});
  if (!printed.stdout.includes(ready)) {
    await stop();
    throw new Error(`foyer ${args.join(' ')} did not start:\n${printed.stdout}${printed.stderr}`);
  }
  return { url: /^Foyer is at (\S+)/.exec(printed.stdout)?.[1] ?? '', output: () => printed.stdout, stop };
}
