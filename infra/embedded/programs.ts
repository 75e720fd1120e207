import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import { isRoot } from './ownership.ts';
import { PACKAGE_MANAGERS } from './package-managers.ts';

/** A program that Foyer runs, and its package in each manager that has it. */
export interface Program {
  name: string;
  /** Files that must all be in one folder. */
  binaries: [string, ...string[]];
  apt?: string;
  brew?: string;
  conda?: string;
  /** Passes over copies that are too old. Debian 12's is, so apt fetches Debian 13's from the same mirror. */
  isRecent?(binary: string): boolean;
}

export interface Installed {
  binDir: string;
  env: NodeJS.ProcessEnv;
}

// Root runs Postgres as another user, who cannot enter root's home.
const CACHE = isRoot ? '/var/cache/foyer' : join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'foyer');

const BIN_FOLDERS = ['bin', 'usr/bin', 'usr/sbin', 'usr/local/bin', 'usr/local/pgsql/bin', 'opt/homebrew/bin'];
const HOMEBREW_FOLDERS = ['opt/homebrew/opt', 'usr/local/opt', 'home/linuxbrew/.linuxbrew/opt'];

/** The paths in a folder whose names begin with `prefix`, the highest version first. */
function inside(dir: string, prefix = ''): string[] {
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => name.startsWith(prefix)) : [];
  return names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true })).map((name) => join(dir, name));
}

function usualFolders(root: string): string[] {
  // Debian, Red Hat and Homebrew keep each version of Postgres in a folder of its own, off PATH.
  const versions = [
    ...inside(join(root, 'usr/lib/postgresql')),
    ...inside(join(root, 'usr'), 'pgsql-'),
    ...HOMEBREW_FOLDERS.flatMap((dir) => inside(join(root, dir), 'postgresql')),
  ];
  return [...BIN_FOLDERS.map((dir) => join(root, dir)), ...versions.map((dir) => join(dir, 'bin'))];
}

function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

/** Every copy on this machine, the system's before the ones that we fetched. */
function findProgram({ name, binaries, isRecent = () => true }: Program): Installed[] {
  const fetched = join(CACHE, name);
  const libraries = ['usr/lib', 'lib']
    .flatMap((dir) => inside(join(fetched, dir)))
    .filter((dir) => dir.includes('-linux-'));
  return [
    ...[...pathFolders(), ...usualFolders('/')].map((binDir) => ({ binDir, env: {} })),
    ...usualFolders(fetched).map((binDir) => ({ binDir, env: { LD_LIBRARY_PATH: libraries.join(delimiter) } })),
  ].filter(({ binDir }) =>
    binaries.every((binary) => existsSync(join(binDir, binary)) && isRecent(join(binDir, binary))),
  );
}

/**
 * Gives every copy of a program, after fetching one if there is none. If no package manager on this machine can, the
 * command that it advises also installs what is missing of `neededNext`.
 */
export async function ensureProgram(
  program: Program,
  neededNext: Program[] = [],
): Promise<[Installed, ...Installed[]]> {
  const target = join(CACHE, program.name);
  const managers = PACKAGE_MANAGERS.flatMap((manager) => {
    const packageName = program[manager.name];
    return packageName ? { ...manager, packageName } : [];
  });
  const present = managers.filter(({ tool }) => pathFolders().some((dir) => existsSync(join(dir, tool))));

  let copies = findProgram(program);
  for (const { tool, fetch, packageName } of present) {
    if (copies.length > 0) break;
    console.error(`${program.name} is not on this machine. Fetching it with ${tool}…`);
    mkdirSync(CACHE, { recursive: true });
    rmSync(target, { recursive: true, force: true });
    await fetch(packageName, target, !!program.isRecent).catch((error: Error) => {
      if (error instanceof SetupError) throw error;
      console.error(`That did not work: ${error.message}`);
    });
    copies = findProgram(program);
  }
  const [first, ...others] = copies;
  if (first) return [first, ...others];

  const suitsSystem = managers.filter(({ name }) => (name === 'brew') === (process.platform === 'darwin'));
  // Where apt could not fetch a recent version, it would not install one either.
  const manager = [...present, ...suitsSystem].find(({ name }) => name !== 'apt' || !program.isRecent);
  const missing = [program, ...neededNext.filter((each) => findProgram(each).length === 0)];
  const advice = manager?.advice(
    missing.flatMap((each) => each[manager.name] ?? []),
    target,
  );
  throw new SetupError(
    `${program.name} is not on this machine, and could not be fetched. Install it with:\n\n  ${advice}`,
  );
}
