// A process that outlives a test run. It is told "+pid" and "-pid", and stops those that are left when its input ends.
import { createInterface } from 'node:readline';
import { childrenOf } from '#eval/faults/children.ts';

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just ended by itself.
  }
}

const running = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  const pid = Number(line);
  if (pid > 0) running.add(pid);
  else running.delete(-pid);
}
for (const pid of running) {
  // A fault may have frozen it.
  for (const each of [...childrenOf(pid), pid]) signal(each, 'SIGCONT');
  signal(pid, 'SIGINT');
}
