import type { Rig } from './rig.ts';

const MOST_SHOWN = 10;

/** The evidence against each promise, by its name. A promise with none has held. */
export type Findings = Record<string, string[]>;

/** Runs a trial, prints what it broke, and sets the exit code. The rig's folder is kept unless the trial passes. */
export async function runAsCommand<Kind extends Rig>(
  rig: Kind,
  success: string,
  trial: (rig: Kind) => Promise<Findings>,
): Promise<void> {
  // The servers and replicas are in process groups of their own, so Ctrl-C or a crash would leave them running.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void rig.stop().then(() => process.exit(1)));
  process.on('uncaughtException', (error) => {
    console.error(error, `\nThe logs are in ${rig.dir}`);
    void rig.stop({ keepFiles: true }).finally(() => process.exit(1));
  });
  await rig.start();
  const broken = Object.entries(await trial(rig)).filter(([, problems]) => problems.length > 0);
  for (const [name, problems] of broken) {
    console.log([`\nBROKEN ${problems.length} times: ${name}`, ...problems.slice(0, MOST_SHOWN)].join('\n  '));
  }
  const passed = broken.length === 0;
  await rig.stop({ keepFiles: !passed });
  for (const event of ['SIGINT', 'SIGTERM', 'uncaughtException']) process.removeAllListeners(event);
  console.log(passed ? `\n${success}` : `\nThe logs are in ${rig.dir}`);
  if (!passed) process.exitCode = 1;
}
