import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '#libs/package-files.ts';
import { FakeModel } from '../fakes/model.ts';

async function typeInto(args, lines, env = {}) {
  const options = { cwd: tmpdir(), env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env } };
  const running = promisify(execFile)(process.execPath, [packagePath('dist/foyer.js'), 'call', ...args], options);
  running.child.stdin.end(`${lines.join('\n')}\n`);
  return (await running).stdout;
}

test('with no key, a person books by picking tools', async () => {
  const check = ['check_availability', 'as soon as possible', 'Design call', ''];
  const printed = await typeInto(['--from', '+17275550142'], [...check, 'book_event', '1', '', '', '', '', 'q']);
  expect(printed).toMatch(/Appointment: Design call for Dana McAllister, .*, booked/);
});

test('with a key, a model plays the assistant', async () => {
  const model = await new FakeModel().start();
  onTestFinished(() => model.stop());
  model.respond = ({ last }) => ({ tool: 'verify_identity', args: { utterance: last } });
  expect(await typeInto(['--door'], ["It's Katie Marshall."], model.env)).toMatch(
    /→ granted[\s\S]*The tone 1 is played/,
  );
});
