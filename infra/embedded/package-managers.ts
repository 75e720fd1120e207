import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';

interface PackageManager {
  name: 'apt' | 'brew' | 'conda';
  tool: string;
  /** Puts a package in `target`, or in a folder of the manager's own. */
  fetch(name: string, target: string, needsDebian13?: boolean): Promise<void>;
  /** What a person would type to get the same, and the packages that are needed next. */
  advice(names: string[], target: string): string;
}

const INTERRUPTED = 130;

/** The package manager's own output is the progress. It goes to stderr, so that stdout starts with Foyer's URL. */
async function run(command: string, ...args: string[]): Promise<void> {
  const [code, signal] = await once(spawn(command, args, { stdio: ['ignore', 2, 2] }), 'exit');
  // After Ctrl-C, no other package manager should be tried.
  if (signal || code === INTERRUPTED) throw new SetupError(`${command} was interrupted.`);
  if (code !== 0) throw new Error(`${command} exited with ${code}`);
}

/** Unpacks the package and the dependencies that are missing. Installing it would need root, and start a service. */
async function unpackWithApt(name: string, target: string, needsDebian13?: boolean): Promise<void> {
  const work = mkdtempSync(`${target}-`);
  try {
    chmodSync(work, 0o755);
    for (const dir of ['lists/partial', 'archives/partial', 'root']) mkdirSync(join(work, dir), { recursive: true });
    const settings = [`Dir::State::Lists=${work}/lists`, `Dir::Cache=${work}`, `Dir::Cache::Archives=${work}/archives`];
    const options = ['-q', ...[...settings, 'Debug::NoLocking=1'].map((setting) => `-o${setting}`)];
    await run('apt-get', ...options, 'update');
    const debian12 = ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian', 'Codename: bookworm'];
    const [mirror] = String(execFileSync('apt-get', [...options, ...debian12])).split('\n');
    if (needsDebian13 && mirror) {
      writeFileSync(join(work, 'sources.list'), `deb ${mirror} trixie main\n`);
      options.push(`-oDir::Etc::SourceList=${work}/sources.list`, '-oDir::Etc::SourceParts=-');
      await run('apt-get', ...options, 'update');
    }
    await run('apt-get', ...options, 'install', '--yes', '--download-only', '--no-install-recommends', name);
    for (const file of readdirSync(join(work, 'archives')).filter((each) => each.endsWith('.deb'))) {
      await run('dpkg-deb', '--extract', join(work, 'archives', file), join(work, 'root'));
    }
    renameSync(join(work, 'root'), target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** In the order in which they are tried. */
export const PACKAGE_MANAGERS: PackageManager[] = [
  {
    name: 'apt',
    tool: 'apt-get',
    fetch: unpackWithApt,
    advice: (names) => `sudo apt-get install ${names.join(' ')}`,
  },
  {
    name: 'brew',
    tool: 'brew',
    fetch: (name) => run('brew', 'install', name),
    advice: (names) => `brew install ${names.join(' ')}`,
  },
  {
    name: 'conda',
    tool: 'micromamba',
    fetch: (name, target) =>
      run('micromamba', 'create', '--yes', '--prefix', target, '--override-channels', '--channel', 'conda-forge', name),
    // A prefix holds one program.
    advice: ([name], target) => `micromamba create -y -p ${target} -c conda-forge ${name}`,
  },
];
