// Installs and builds whatever is missing or out of date. It runs before there is a node_modules.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command, ...args) {
  // Progress goes to stderr, so that Foyer's URL is the first thing on stdout.
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) run('npm', 'ci', '--include=dev');

const builtAt = changedAt('dist/foyer.js');
const sources = ['libs', 'services', 'infra'].flatMap((dir) =>
  readdirSync(dir, { recursive: true }).map((file) => join(dir, file)),
);
if (sources.some((file) => changedAt(file) > builtAt)) run(process.execPath, 'infra/scripts/build.js');
