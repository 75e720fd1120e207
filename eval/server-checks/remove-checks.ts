// Removes each of the server's checks in turn from a copy of the tree, and shows which scripted scenarios notice.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '#infra/scenario-runner/report.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { SERVER_CHECKS } from './server-checks.ts';

function copyTree(to: string): void {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', listing, { cwd: packagePath(), encoding: 'utf8' }).split('\0');
  for (const file of files) if (file && existsSync(packagePath(file))) cpSync(packagePath(file), join(to, file));
  symlinkSync(packagePath('node_modules'), join(to, 'node_modules'));
}

function failingIn(tree: string): string[] {
  const args = ['--import', 'tsx', 'infra/cli/foyer.ts', 'eval', '--samples', '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: tree, encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (!stdout) throw new Error(`The suite did not run:\n${stderr}`);
  const { scenarios }: Report = JSON.parse(stdout);
  return scenarios.filter(({ passed }) => !passed).map(({ name }) => name);
}

const words = process.argv.slice(2);
const chosen = SERVER_CHECKS.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) throw new Error(`The checks are ${SERVER_CHECKS.map(({ name }) => name).join(', ')}.`);

const tree = mkdtempSync(join(tmpdir(), 'foyer-checks-'));
try {
  copyTree(tree);
  const already = failingIn(tree);
  if (already.length > 0) throw new Error(`These fail with every check in place: ${already.join('; ')}`);
  console.log('With every check in place, the suite passes.');

  for (const { name, file, code, without } of chosen) {
    const source = readFileSync(join(tree, file), 'utf8');
    writeFileSync(join(tree, file), source.replace(code, without));
    const failing = failingIn(tree);
    writeFileSync(join(tree, file), source);
    console.log([`\nWithout ${name}: ${failing.length || 'NONE'} failed.`, ...failing].join('\n  '));
    if (failing.length === 0) process.exitCode = 1;
  }
} finally {
  rmSync(tree, { recursive: true, force: true });
}
