// Servers have process groups of their own, and `afterAll` does not run for a file that fails to load, whose tests are
// all filtered out, or whose run is cut off. Importing this ties the children of this process to its life.
import { type ChildProcess, spawn } from 'node:child_process';
import { channel } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { packagePath } from '#libs/files/package-files.ts';

const children = channel('child_process');

// A worker runs this again for each file.
if (!children.hasSubscribers) {
  const reaper = spawn(process.execPath, ['--import', 'tsx', 'eval/testing/reaper.ts'], {
    cwd: packagePath(),
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  reaper.unref();
  const input = (reaper.stdin as Socket).unref();
  children.subscribe((message) => {
    const { process: child } = message as { process: ChildProcess };
    child.once('spawn', () => {
      input.write(`+${child.pid}\n`);
      child.once('exit', () => input.write(`-${child.pid}\n`));
    });
  });
}
