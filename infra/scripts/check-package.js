// Installs the last commit as a user would, from a tarball and from a git URL, and runs it on this Node.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

// Whatever is not code in these folders is read at run time.
const RUN_TIME_FOLDERS = /^(libs|services|infra)\//;
const BUILD_TIME_FILES = /\.(ts|js)$|^services\/console\/web\/|^infra\/Dockerfile$/;
// The package that a static or dynamic import names, as esbuild writes them.
const IMPORTED_PACKAGE = /(?:^(?:import|\}) .*?|\bimport\()"((?:@[\w-]+\/)?\w[\w:.-]*)[^"\n]*"[;)]/gm;

function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

function checkContents(installed, source) {
  const tracked = run(source, 'git', 'ls-files').split('\n');
  const needed = tracked.filter((file) => RUN_TIME_FOLDERS.test(file) && !BUILD_TIME_FILES.test(file));
  const missing = needed.filter((file) => !existsSync(join(installed, file)));
  assert.deepEqual(missing, [], `"files" in package.json leaves out ${missing.join(', ')}`);

  const { dependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const file of readdirSync(join(installed, 'dist')).filter((name) => name.endsWith('.js'))) {
    const code = readFileSync(join(installed, 'dist', file), 'utf8');
    for (const [, name] of code.matchAll(IMPORTED_PACKAGE)) {
      assert(isBuiltin(name) || name in dependencies, `dist/${file} imports ${name}, which is not a dependency`);
    }
  }
}

/** Starts the command, waits until it prints `ready`, and stops it after `check`. */
async function whileServing(project, args, ready, check) {
  const options = { cwd: project, stdio: ['ignore', 'pipe', 'inherit'], timeout: 300_000 };
  const foyer = spawn('node_modules/.bin/foyer', [...args, '--port', '0'], options);
  const exited = once(foyer, 'exit');
  let output = '';
  try {
    await new Promise((resolve, reject) => {
      exited.then(() => reject(new Error(`foyer ${args} ended early:\n${output}`)));
      foyer.stdout.on('data', (text) => {
        output += text;
        if (output.includes(ready)) resolve();
      });
    });
    await check(/Foyer is at (\S+)/.exec(output)[1], output);
  } finally {
    foyer.kill();
  }
  assert.deepEqual(await exited, [0, null]);
}

async function checkConsole(url) {
  assert.equal((await fetch(`${url}/readyz`)).status, 200);
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  assert(script, 'GET / is not the console');
  assert.match((await fetch(new URL(script[1], url))).headers.get('content-type'), /javascript/);
}

async function checkInstall(project, spec, source) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', spec);
  checkContents(join(project, 'node_modules/foyer'), source);

  const foyer = (...args) => run(project, 'node_modules/.bin/foyer', ...args);
  foyer('init', '--name', 'Acme', '--office-phone', '+17275550100', '--callbox', '+17275550111');
  await whileServing(project, ['up'], 'Foyer is at', checkConsole);
  await whileServing(project, ['demo', '--data', 'demo'], 'keeps serving', (_url, output) =>
    assert.match(output, /book_event → booked.*verify_identity → granted/s),
  );
  foyer('deploy');
}

assert(process.getuid() !== 0, 'Run this as an ordinary user: root can read files that they cannot.');
const work = mkdtempSync(join(tmpdir(), 'foyer-package-'));
try {
  const source = join(work, 'source');
  run('.', 'git', 'clone', '--quiet', '.', source);
  run(source, 'npm', 'ci', '--no-audit', '--no-fund');
  const tarball = run(source, 'npm', 'pack', '--silent', '--pack-destination', work).split('\n').at(-1);
  const specs = { tarball: join(work, tarball), git: `git+${pathToFileURL(source)}` };
  for (const [kind, spec] of Object.entries(specs)) {
    await checkInstall(join(work, kind), spec, source);
    console.log(`The ${kind} install works on Node ${process.versions.node}.`);
  }
} finally {
  rmSync(work, { recursive: true, force: true });
}
