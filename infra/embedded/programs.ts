import { spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';

/** A program that Foyer runs, and its package in each manager that has it. */
export interface Program {
  name: string;
  /** Files that must all be in one folder. */
  binaries: [string, ...string[]];
  apt?: string;
  brew?: string;
  conda?: string;
}

export interface Installed {
  binDir: string;
  env: NodeJS.ProcessEnv;
}

const isRoot = process.getuid?.() === 0;

// Root runs Postgres as another user, who cannot enter root's home.
const CACHE = isRoot ? '/var/cache/foyer' : join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'foyer');

function inside(dir: string, suffix: string, prefix = ''): string[] {
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => name.startsWith(prefix)) : [];
  return names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true })).map((name) => join(dir, name, suffix));
}

function usualFolders(root: string): string[] {
  return [
    ...['bin', 'usr/bin', 'usr/sbin', 'usr/local/bin', 'usr/local/pgsql/bin', 'opt/homebrew/bin'].map((dir) =>
      join(root, dir),
    ),
    ...inside(join(root, 'usr/lib/postgresql'), 'bin'),
    ...inside(join(root, 'usr'), 'bin', 'pgsql-'),
    ...['opt/homebrew/opt', 'usr/local/opt', 'home/linuxbrew/.linuxbrew/opt'].flatMap((dir) =>
      inside(join(root, dir), 'bin', 'postgresql'),
    ),
  ];
}

function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

/** Every copy on this machine, the system's before the ones that we fetched. */
function findProgram({ name, binaries }: Program): Installed[] {
  const fetched = join(CACHE, name);
  const libraries = inside(join(fetched, 'usr/lib'), '')
    .concat(inside(join(fetched, 'lib'), ''))
    .filter((dir) => dir.includes('-linux-'));
  return [
    ...[...pathFolders(), ...usualFolders('/')].map((binDir) => ({ binDir, env: {} })),
    ...usualFolders(fetched).map((binDir) => ({ binDir, env: { LD_LIBRARY_PATH: libraries.join(delimiter) } })),
  ].filter(({ binDir }) => binaries.every((binary) => existsSync(join(binDir, binary))));
}

/** The package manager's own output is the progress. It goes to stderr, so that stdout starts with Foyer's URL. */
function run(command: string, ...args: string[]): Promise<void> {
  return new Promise((resolve, reject) => {
    spawn(command, args, { stdio: ['ignore', 2, 2] })
      .on('error', reject)
      .on('exit', (code, signal) => {
        if (code === 0) resolve();
        // After Ctrl-C, no other package manager should be tried.
        else if (signal || code === 130) reject(new SetupError(`${command} was interrupted.`));
        else reject(new Error(`${command} exited with ${code}`));
      });
  });
}

/** Unpacks the package and the dependencies that are missing. Installing it would need root, and start a service. */
async function unpackWithApt(name: string, target: string): Promise<void> {
  const work = mkdtempSync(`${target}-`);
  try {
    chmodSync(work, 0o755);
    for (const dir of ['lists/partial', 'archives/partial', 'root']) mkdirSync(join(work, dir), { recursive: true });
    const settings = [
      `Dir::State::Lists=${work}/lists`,
      `Dir::Cache=${work}`,
      `Dir::Cache::Archives=${work}/archives`,
      'Debug::NoLocking=1',
    ];
    const options = ['-q', ...settings.flatMap((setting) => ['-o', setting])];
    await run('apt-get', ...options, 'update');
    await run('apt-get', ...options, 'install', '--yes', '--download-only', '--no-install-recommends', name);
    for (const file of inside(join(work, 'archives'), '').filter((each) => each.endsWith('.deb'))) {
      await run('dpkg-deb', '--extract', file, join(work, 'root'));
    }
    renameSync(join(work, 'root'), target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/**
 * Finds a program, or fetches it with a package manager that this machine has. If none can, the command that it
 * advises also installs what is missing of `neededNext`.
 */
export async function ensureProgram(program: Program, neededNext: Program[] = []): Promise<Installed[]> {
  const { name, apt, brew, conda } = program;
  const target = join(CACHE, name);
  const missing = [program, ...neededNext.filter((each) => findProgram(each).length === 0)];
  const packages = (manager: 'apt' | 'brew'): string => missing.map((each) => each[manager]).join(' ');
  const managers = [
    apt && {
      tool: 'apt-get',
      command: `sudo apt-get install ${packages('apt')}`,
      fetch: () => unpackWithApt(apt, target),
    },
    brew && { tool: 'brew', command: `brew install ${packages('brew')}`, fetch: () => run('brew', 'install', brew) },
    conda && {
      tool: 'micromamba',
      command: `micromamba create -y -p ${target} -c conda-forge ${conda}`,
      fetch: () =>
        run(
          'micromamba',
          'create',
          '--yes',
          '--prefix',
          target,
          '--override-channels',
          '--channel',
          'conda-forge',
          conda,
        ),
    },
  ].filter((manager) => !!manager);
  const present = managers.filter(({ tool }) => pathFolders().some((dir) => existsSync(join(dir, tool))));

  let found = findProgram(program);
  for (const { tool, fetch } of present) {
    if (found.length > 0) break;
    console.error(`${name} is not on this machine. Fetching it with ${tool}…`);
    mkdirSync(CACHE, { recursive: true });
    await fetch().catch((error: Error) => {
      if (error instanceof SetupError) throw error;
      console.error(`That did not work: ${error.message}`);
    });
    found = findProgram(program);
  }
  if (found.length > 0) return found;
  const advice = present[0] ?? managers.find(({ tool }) => (tool === 'brew') === (process.platform === 'darwin'));
  throw new SetupError(
    `${name} is not on this machine, and could not be fetched. Install it with:\n\n  ${advice?.command}`,
  );
}
